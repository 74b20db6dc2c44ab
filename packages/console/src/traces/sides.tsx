import { type Action, describeAction, type KindSpec, type Trace } from "@overrule/core";
import { capitalized, type Edit } from "@overrule/language";
import { EditSummary } from "../edits/edit-difference.tsx";
import { CallSides } from "./call-sides.tsx";
import { CheckOutcome } from "./check-outcome.tsx";
import { FirstAttempt } from "./first-attempt.tsx";
import { InstructionSides } from "./instruction-sides.tsx";
import { personOf } from "./person.ts";

export const inSentence = (kind: KindSpec, action: Action | null) =>
  action ? capitalized(describeAction(kind, action)) : "Nothing";

/** The passages of a draft that the person changed, as they read on one side. */
function Passages({ edit, side }: { edit: Edit | null; side: "removed" | "added" }) {
  const Mark = side === "removed" ? "del" : "ins";
  return edit?.changes.map((change, index) => (
    <p key={index}>
      … {change.before} {change[side] && <Mark>{change[side]}</Mark>} {change.after} …
    </p>
  ));
}

/** The agent's proposal beside the person's decision. */
export function Sides({ kind, trace }: { kind: KindSpec; trace: Trace }) {
  if (trace.instruction) return <InstructionSides trace={trace} instruction={trace.instruction} />;
  if (kind.agent) return <CallSides kind={kind} trace={trace} />;
  return (
    <div className="ovr-sides">
      <div data-side="proposed">
        <span className="ovr-eyebrow">The agent proposed</span>
        <strong>{inSentence(kind, trace.proposed)}</strong>
        <CheckOutcome checked={trace.checked} />
        <FirstAttempt kind={kind} checked={trace.checked} />
        {trace.rationale && <p>{trace.rationale}</p>}
        <Passages edit={trace.edit} side="removed" />
      </div>
      <div data-side="decided">
        <span className="ovr-eyebrow">
          {personOf(trace)} decided{trace.oneOff && ", just this once"}
        </span>
        <strong>{trace.decided ? inSentence(kind, trace.decided) : "Nothing yet"}</strong>
        {trace.reason && <q>{trace.reason}</q>}
        <Passages edit={trace.edit} side="added" />
        <EditSummary kind={kind} trace={trace} />
      </div>
    </div>
  );
}
