import { markOf, phraseOf } from "@overrule/language";
import { adds, removes, type Treatment } from "../../edits/treatment.ts";
import type { Guidance } from "./schema.ts";

/** `unknown`: nobody touched the phrase, and the draft was not searched for it before it was dropped. */
export type PhraseOutcome = "fixed" | "broken" | "agrees" | "missed" | "unknown";

/** How a lesson's phrases would have fared on a draft, and whether that draft was searched for them. */
export function phraseOutcomes(guidance: Guidance) {
  const [avoid, use] = [guidance.avoid, guidance.use].map((phrase) => phrase && phraseOf(phrase));
  const mark = markOf(avoid || use || "");

  function outcomeOf(treatment: Treatment): PhraseOutcome {
    if ((avoid && adds(treatment, avoid)) || (use && removes(treatment, use))) return "broken";
    if (avoid && removes(treatment, avoid)) return !use || adds(treatment, use) ? "fixed" : "missed";
    if (!avoid && use && adds(treatment, use)) return "fixed";
    const held = treatment.held[mark];
    if (held === undefined) return "unknown";
    if (held === !avoid) return "agrees";
    return treatment.isComplete ? "broken" : "unknown";
  }
  return { outcomeOf, wasSearched: (treatment: Treatment) => mark in treatment.held };
}
