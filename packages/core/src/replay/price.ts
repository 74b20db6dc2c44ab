import type { Condition } from "../condition/condition.ts";
import { ChoiceColumn } from "../history/column.ts";
import type { History } from "../history/history.ts";
import { tally } from "../history/tally.ts";
import { log2Choose } from "./chance.ts";

export const REASONS_READ = 60;
/** Thresholds that lie close together select much the same cases, so a number offers few real choices. */
const DISTINCT_THRESHOLDS = 12;
/** The chance that a condition is on a fact that the reasons speak of, where they speak of any. */
const TRUST_IN_REASONS = 0.8;

/** For each fact, the share of these decisions' newest telling reasons that speak of it. */
export function mentionShares(mentions: (row: number) => readonly string[], rows: Int32Array) {
  const read = [...rows.subarray(-REASONS_READ)].map(mentions);
  const telling = read.filter((facts) => facts.length > 0);
  // One telling reason among many silent ones says little about them all.
  const voices = Math.max(telling.length, read.length / 4);
  return new Map(tally(telling, (facts) => facts).map(([fact, count]) => [fact, count / voices]));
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
 * that much more surprising before it means anything. Facts that the reasons point to were not searched for, and
 * cost little.
 */
export function priceOf(history: History, conditions: readonly Condition[], shares: ReadonlyMap<string, number>) {
  const told =
    Math.min(
      1,
      [...shares.values()].reduce((sum, share) => sum + share, 0),
    ) * TRUST_IN_REASONS;
  let bits = 0;
  conditions.forEach((condition, index) => {
    const pointedTo = Math.min(1, 2 * (shares.get(condition.fact) ?? 0));
    const chanceOfFact = Math.min(1, ((1 - told) * (index + 1)) / history.columns.size + TRUST_IN_REASONS * pointedTo);
    bits += -Math.log2(chanceOfFact) + valueBits(history, condition) * (1 - 0.6 * pointedTo);
  });
  return bits;
}
