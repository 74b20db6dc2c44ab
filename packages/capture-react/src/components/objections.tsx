import type { Check } from "@overrule/core";
import { useStrings } from "./strings.ts";

/** Why a proposal was flagged or stopped. */
export function Objections({ check }: { check: Check | undefined }) {
  const strings = useStrings();
  // The check comes after the proposal, and a live region must be there before what it announces.
  return (
    <div className="ovr ovr-check-result" aria-live="polite">
      {check && check.outcome !== "clear" && (
        <div className="ovr-objections" data-outcome={check.outcome}>
          <strong>{strings[check.outcome]}</strong>
          {check.objections.map(({ lesson, why }) => (
            <p key={lesson?.id ?? why}>
              {lesson && `${strings.lesson(lesson.id)}: ${lesson.title}. `}
              {why}
            </p>
          ))}
        </div>
      )}
    </div>
  );
}
