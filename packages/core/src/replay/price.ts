import type { Condition } from "../condition/condition.ts";
import { ChoiceColumn } from "../history/column.ts";
import type { History } from "../history/history.ts";
import { tally } from "../history/tally.ts";
import { log2Choose, surpriseOverCoin } from "./chance.ts";

export const REASONS_READ = 60;
/** Thresholds that lie close together select much the same cases, so a number offers few real choices. */
const DISTINCT_THRESHOLDS = 12;
/** What is left of a condition's price however surely the reasons point to its fact. */
const LEAST_SHARE_OF_PRICE = 0.1;
/** A fact that the reasons pass over, while they speak of others, is about five times less likely to matter. */
const SURCHARGE_BITS = 2.3;

/** For each fact that reasons speak of: the share that do, and in bits how unlikely that is by chance. */
export type Mentions = ReadonlyMap<string, { share: number; bits: number }>;

/** What the newest reasons of some decisions speak of. */
export function mentionsIn(history: History, mentions: (row: number) => readonly string[], rows: Int32Array): Mentions {
  const read = [...rows.subarray(-REASONS_READ)].map(mentions);
  const telling = read.filter((facts) => facts.length > 0);
  // One telling reason among many silent ones says little about them all.
  const voices = Math.max(telling.length, read.length / 4);
  const byChance = Math.min(0.5, telling.flat().length / telling.length / history.columns.size);
  return new Map(
    tally(telling, (facts) => facts).map(([fact, count]) => [
      fact,
      { share: count / voices, bits: surpriseOverCoin({ for: count, against: telling.length - count }, byChance) },
    ]),
  );
}

function valueBits(history: History, condition: Condition) {
  const column = history.columns.get(condition.fact);
  if (condition.op !== "in" && condition.op !== "notIn") {
    return "value" in condition && condition.op !== "is" ? 1 + Math.log2(DISTINCT_THRESHOLDS) : 1;
  }
  const choices = Math.max(2, column instanceof ChoiceColumn ? column.values.length - 1 : 0);
  const named = Math.min(condition.value.length, choices - 1);
  const fewer = Math.min(named, choices - named);
  return log2Choose(choices, fewer) + (choices > 2 ? Math.log2(1 + fewer) : 0);
}

/**
 * The bits that it takes to single these conditions out of all that a search could have tried. A pattern has to be
 * that much more surprising before it means anything. Reasons that point to a fact pay towards it, as far as they
 * could not have done so by chance.
 */
export function priceOf(history: History, conditions: readonly Condition[], mentions: Mentions) {
  const told = Math.max(0, ...[...mentions.values()].map(({ share }) => share));
  return conditions.reduce((sum, condition, index) => {
    // The order of conditions does not matter, which makes each later one cheaper.
    const full = Math.max(0, Math.log2(history.columns.size / (index + 1))) + valueBits(history, condition);
    const mentioned = mentions.get(condition.fact);
    return (
      sum + (mentioned ? Math.max(full * LEAST_SHARE_OF_PRICE, full - mentioned.bits) : full + SURCHARGE_BITS * told)
    );
  }, 0);
}
