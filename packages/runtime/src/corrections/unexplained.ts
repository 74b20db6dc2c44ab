import {
  blockOnLimit,
  blockOnReasons,
  evaluateAll,
  type KindSpec,
  namesInLimits,
  situationOf,
  type Trace,
  traitInText,
  withDerived,
} from "@overrule/core";
import { listed } from "@overrule/language";

/** Explains, as far as possible, a correction that is not evidence for any lesson. */
export function unexplained(kind: KindSpec, trace: Trace) {
  const { reason, facts, decided, recalled, holdout } = trace;
  const idsOf = (lessons: { id: string }[]) =>
    listed(
      lessons.map(({ id }) => id),
      "and",
    );
  const trait = reason && traitInText(kind, reason);
  if (trait) return `Nothing may be learned from it. ${blockOnReasons(trait).message}`;
  if (trace.instruction)
    return trace.instruction.taught
      ? "No lesson has been proposed from it yet."
      : "No lesson has been proposed from it yet. One is proposed when an instruction recurs.";
  if (!facts) return "It came without the case's facts, so no lesson can be tried on it.";
  const read = withDerived(kind, namesInLimits(kind), situationOf(trace));
  const limit = kind.limits.find(({ never, when }) => never === decided?.decision && evaluateAll(when, read) === true);
  if (limit) return `Nothing may be learned from it. ${blockOnLimit(kind, limit).message}`;
  if (recalled?.length) return `The agent had been given ${idsOf(recalled)}, and was corrected all the same.`;
  if (holdout?.length) return `The case was in the holdout of ${idsOf(holdout)}, so the agent went without it.`;
  return `No lesson explains it yet${reason ? "" : ", and the person gave no reason"}.`;
}
