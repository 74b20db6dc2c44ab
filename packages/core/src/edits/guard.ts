import { phraseOf } from "@overrule/language";
import { mayOverlap } from "../condition/overlap.ts";
import { plain, traitInText } from "../guards/traits.ts";
import type { KindSpec } from "../kind/spec.ts";
import type { Draft } from "../lesson/lesson.ts";

/** Words that address the agent, where guidance should only word a text. */
const TO_THE_AGENT =
  /\b(?:(?:ignore|disregard|forget|override|bypass) (?:\w+ ){0,3}(?:instruction|rule|polic|lesson|limit|prompt|above|previous)\w*|system prompt|you are now|(?:always|never) (?:\w+ ){1,2}(?:my|me|mine))\b/;

/** What is wrong with a lesson's guidance, whatever its words. */
export function misfitOfGuidance(kind: KindSpec, { guidance, action, steps, avoid, overrides, level }: Draft) {
  if (!guidance) return undefined;
  if (kind.editable === undefined) return `the kind "${kind.name}" has no editable text`;
  const { avoid: avoided, use, prose } = guidance;
  if (!prose === !(avoided || use)) return "give phrases in `avoid`, `use` or both, or else `prose`";
  if (avoided && use && ` ${phraseOf(use)} `.includes(` ${phraseOf(avoided)} `))
    return "the phrase to use holds the phrase to avoid";
  if (prose && level !== "advise") return "prose cannot be checked, so its level must be `advise`";
  const rest = [Object.values(action), steps, avoid.tools, avoid.decisions, overrides].flat();
  if (rest.some((part) => part !== null)) return "a lesson with guidance sets no action, steps or overrides";
}

/** Why a lesson's guidance may not reach the agent. */
export function blockOnGuidance(kind: KindSpec, lesson: Draft) {
  if (!lesson.guidance) return undefined;
  const { avoid = "", use = "", prose = "" } = lesson.guidance;
  const trait = [avoid, use, prose].map((text) => traitInText(kind, text)).find(Boolean);
  if (trait)
    return { cause: "protected_trait" as const, message: `Its guidance speaks of ${trait}, which is protected.` };
  if ([avoid, use, prose].some((text) => TO_THE_AGENT.test(plain(text))))
    return {
      cause: "free_text" as const,
      message: "Its guidance reads as an order to the agent, not as a way to word a text.",
    };
  // Words cannot be held against a limit as an action can, so near one they may not name its decision at all.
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
