import type { DecisionState } from "../hooks/use-decision.ts";
import { useStrings } from "./strings.ts";

/** Why a proposal was flagged or stopped. */
export function Objections({ decision: { checked } }: { decision: Pick<DecisionState, "checked"> }) {
  const strings = useStrings();
  // The check comes after the proposal, and a live region must be there before what it announces.
  return (
    <div className="ovr ovr-objections" aria-live="polite">
      {checked && checked.outcome !== "clear" && (
        <div className="ovr-warning" data-outcome={checked.outcome}>
          <strong>{strings[checked.outcome]}</strong>
          {checked.objections.map(({ lesson, why }) => (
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
