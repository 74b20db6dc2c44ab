import { addressesAgent, plain } from "@overrule/language/reading";
import { mayOverlap } from "../../condition/overlap.ts";
import { blockOnJudged } from "../../guards/judged.ts";
import { traitInText } from "../../guards/traits.ts";
import type { KindSpec } from "../../kind/spec.ts";
import type { Draft } from "../../lesson/lesson.ts";
import type { WordingFields } from "./schema.ts";

/** Why a lesson's guidance may not reach the agent. */
export function guardWording(kind: KindSpec, lesson: Draft & WordingFields) {
  // A gate on a judged fact is reported first, because no change of words would mend it.
  const onJudged = blockOnJudged(kind, lesson);
  if (onJudged) return onJudged;
  const { avoid = "", use = "", prose = "" } = lesson.guidance;
  const trait = [avoid, use, prose].map((text) => traitInText(kind, text)).find(Boolean);
  if (trait)
    return { cause: "protected_trait" as const, message: `Its guidance speaks of ${trait}, which is protected.` };
  if ([avoid, use, prose].some(addressesAgent))
    return {
      cause: "free_text" as const,
      message: "Its guidance reads as an order to the agent, not as a way to word a text.",
    };
  // Free text cannot be checked against a limit, so where a limit may apply, the text may not name its decision.
  const limit = kind.limits.find(
    ({ never, when }) =>
      ` ${plain(use)} ${plain(prose)}`.includes(` ${plain(never)}`) &&
      mayOverlap(lesson, { trigger: when, exceptions: [] }),
  );
  return (
    limit && {
      cause: "limit" as const,
      message: `Its guidance speaks of “${limit.never}” where the kind has a limit on that.`,
    }
  );
}
