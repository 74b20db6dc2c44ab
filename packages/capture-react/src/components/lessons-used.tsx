import type { Recall } from "@overrule/core";
import { useId } from "react";
import { useLessons } from "../hooks/use-lessons.ts";
import { useStrings } from "./strings.ts";

/** The lessons that the agent was handed for this case, why each matched, and the way to stop one. */
export function LessonsUsed({ lessons }: { lessons: Recall["lessons"] }) {
  const strings = useStrings();
  const used = useLessons(lessons);
  const prefix = useId();
  if (used.length === 0) return null;
  return (
    <section className="ovr ovr-lessons-used" aria-label={strings.lessonsUsed}>
      {used.map(({ id, title, level, matched, forgetting, forget }, index) => {
        const forgotten = forgetting === "suspended" || forgetting === "muted";
        // Not `disabled`, which would drop the focus.
        const spent = forgotten || forgetting === "pending";
        return (
          <div key={id}>
            <div className="ovr-spread">
              <span className="ovr-eyebrow">{strings.lesson(id)}</span>
              {/* Only a reviewer may stop a gate, and does so in the console. */}
              {level !== "gate" && (
                <button
                  type="button"
                  className="ovr-link"
                  aria-describedby={prefix + index}
                  aria-disabled={spent}
                  onClick={spent ? undefined : forget}
                >
                  {strings.forget}
                </button>
              )}
            </div>
            <p id={prefix + index}>{title}</p>
            <ul aria-label={strings.whyMatched}>
              {matched.map((why) => (
                <li key={why}>{why}</li>
              ))}
            </ul>
            <p role="status">{forgotten && <strong>{strings[forgetting]}</strong>}</p>
            {forgetting === "failed" && <p role="alert">{strings.failed}</p>}
          </div>
        );
      })}
    </section>
  );
}
