import type { Guidance } from "./guidance.ts";
import { adds, type Revision, removes } from "./revision.ts";
import { markOf, phraseOf } from "./words.ts";

/** `unknown`: nobody touched the phrase, and the draft was not searched for it before it was dropped. */
export type PhraseOutcome = "fixed" | "broken" | "agrees" | "missed" | "unknown";

/** How a lesson's phrases would have fared on a draft, and whether that draft was searched for them. */
export function phraseOutcomes(guidance: Guidance) {
  const [avoid, use] = [guidance.avoid, guidance.use].map((phrase) => phrase && phraseOf(phrase));
  const mark = markOf(avoid || use || "");

  function outcomeOf(revision: Revision): PhraseOutcome {
    if ((avoid && adds(revision, avoid)) || (use && removes(revision, use))) return "broken";
    if (avoid && removes(revision, avoid)) return !use || adds(revision, use) ? "fixed" : "missed";
    if (!avoid && use && adds(revision, use)) return "fixed";
    const held = revision.held[mark];
    if (held === undefined) return "unknown";
    if (held === !avoid) return "agrees";
    return revision.isComplete ? "broken" : "unknown";
  }
  return { outcomeOf, wasSearched: (revision: Revision) => mark in revision.held };
}
