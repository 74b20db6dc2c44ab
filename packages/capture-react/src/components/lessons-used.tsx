import type { Recall } from "@overrule/core";
import { useId, useState } from "react";
import { useLessons } from "../hooks/use-lessons.ts";
import { Button } from "./button.tsx";
import { useStrings } from "./strings.ts";

type Used = ReturnType<typeof useLessons>[number];

export const isForgotten = ({ forgetting }: Used) => forgetting === "suspended" || forgetting === "muted";

/** The lessons that the agent was handed for this case, why each matched, and the way to stop one. */
export function LessonsUsed({ lessons }: { lessons: Recall["lessons"] }) {
  return <LessonList used={useLessons(lessons)} />;
}

export function LessonList({ used }: { used: Used[] }) {
  const strings = useStrings();
  if (used.length === 0) return null;
  return (
    <section className="ovr ovr-lessons-used" aria-label={strings.lessonsUsed}>
      {used.map((lesson) => (
        <UsedLesson key={lesson.id} {...lesson} />
      ))}
    </section>
  );
}

function UsedLesson({ id, title, level, matched, forgetting, forget, unmute }: Used) {
  const strings = useStrings();
  const titleId = useId();
  const [undoFailed, setUndoFailed] = useState(false);
  const isMuted = forgetting === "muted";
  // Not `disabled`, which would drop the focus.
  const spent = forgetting === "suspended" || forgetting === "pending";
  function undo() {
    setUndoFailed(false);
    unmute().catch(() => setUndoFailed(true));
  }
  return (
    <div>
      <div className="ovr-spread">
        <span className="ovr-eyebrow">{strings.lesson(id)}</span>
        {/* Only a reviewer may stop a gate, and does so in the console. */}
        {level !== "gate" && (
          <Button
            className="ovr-link"
            aria-describedby={titleId}
            aria-disabled={spent}
            onClick={spent ? undefined : isMuted ? undo : forget}
          >
            {isMuted ? strings.unmute : strings.forget}
          </Button>
        )}
      </div>
      <p id={titleId}>{title}</p>
      <ul aria-label={strings.whyMatched}>
        {matched.map((why) => (
          <li key={why}>{why}</li>
        ))}
      </ul>
      <p role="status">{(isMuted || forgetting === "suspended") && <strong>{strings[forgetting]}</strong>}</p>
      {(forgetting === "failed" || undoFailed) && <p role="alert">{strings.failed}</p>}
    </div>
  );
}
