import { type Bound, type Condition, isBound } from "../condition/condition.ts";
import { factNamed, sourcesOf } from "../derived/field.ts";
import { ChoiceColumn } from "../history/column.ts";
import type { History } from "../history/history.ts";
import type { Rows } from "../history/rows.ts";
import { tally } from "../history/tally.ts";
import type { Field } from "../kind/spec.ts";
import { numbersIn } from "../reasons/numbers.ts";
import { alternativesTo, factBits, isAsStored } from "./fact-price.ts";
import { binomialTestBits, log2Choose } from "./significance.ts";
import type { UsedConditions } from "./used-conditions.ts";

export { UsedConditions } from "./used-conditions.ts";

export const REASONS_READ = 60;
/**
 * The effective number of thresholds on a numeric fact. It is small, since nearby thresholds select almost the same
 * cases.
 */
const DISTINCT_THRESHOLDS = 12;
/**
 * The minimum fraction of a condition's description length that remains, however strongly reasons point to its fact.
 */
const MIN_SHARE_OF_PRICE = 0.1;
/** The share of reasons that must name a fact for them to pay all that they can. */
const AGREEING_SHARE = 0.7;
/** A reason that names a fact says little of where its threshold lies, so this share of that is always charged. */
const THRESHOLD_SHARE_CHARGED = 0.85;
/**
 * The penalty for a fact that the reasons omit while they mention others. It is about five times less likely to matter.
 */
const SURCHARGE_BITS = 2.3;

/** For each stored fact that reasons mention: the share of reasons that do, and the significance of that in bits. */
export interface Mentions extends ReadonlyMap<string, { share: number; bits: number }> {
  /** Each number that the reasons write, with its share of all the numbers in them. */
  numbers?: ReadonlyMap<number, number>;
}

/** The facts and numbers that the newest reasons of some decisions mention. */
export function mentionsIn(history: History, mentions: (row: number) => readonly string[], rows: Int32Array): Mentions {
  const newest = [...rows.subarray(-REASONS_READ)];
  const telling = newest.map(mentions).filter((facts) => facts.length > 0);
  // One reason that mentions a fact, among many that mention none, is weak evidence.
  const voices = Math.max(telling.length, newest.length / 4);
  const choices = history.kind.facts.filter(({ type }) => type !== "text").length;
  const byChance = Math.min(0.5, telling.flat().length / telling.length / choices);
  const facts = new Map(
    tally(telling, (names) => names).map(([fact, count]) => [
      fact,
      { share: count / voices, bits: binomialTestBits({ for: count, against: telling.length - count }, byChance) },
    ]),
  );
  const written = tally(newest, (row) => numbersIn(history, row));
  const total = written.reduce((sum, [, count]) => sum + count, 0);
  return Object.assign(facts, { numbers: new Map(written.map(([number, count]) => [number, count / total])) });
}

/** The stored facts that a fact is derived from. A reason mentions a derived fact by mentioning these. */
export const storedFactsBehind = ({ kind }: Pick<History, "kind">, fact: string) => {
  const field = factNamed(kind, fact);
  if (!field?.derived) return [fact];
  return sourcesOf(field).flatMap((source) => (kind.facts.includes(source) ? source.name : []));
};

/** A cache keyed by `history.rows`, which is a new array after any change to the history. */
const thresholdCounts = new WeakMap<Rows, Map<string, number>>();

/** How many thresholds a search had to choose from. A count from 0 to 3 has only three. */
function thresholdsOn(history: History, fact: string) {
  const { rows } = history;
  const counts = thresholdCounts.get(rows) ?? new Map<string, number>();
  let count = counts.get(fact);
  if (count === undefined) {
    const cells = history.column(fact)?.cells ?? [];
    const values = new Set<number>();
    for (let index = 0; index < rows.length && values.size <= DISTINCT_THRESHOLDS; index++) {
      const cell = cells[rows[index] as number] as number;
      if (Number.isFinite(cell)) values.add(cell);
    }
    count = values.size > 1 ? values.size - 1 : DISTINCT_THRESHOLDS;
    thresholdCounts.set(rows, counts.set(fact, count));
  }
  return count;
}

/**
 * A threshold's description length. It is short where none was searched for: "above the order total", or a number that
 * the reasons state.
 */
function thresholdBits(history: History, { fact, value }: Bound, field: Field | undefined, { numbers }: Mentions) {
  if (value === 0 && field?.derived?.expression.fn === "diff") return 1;
  const share = typeof value === "number" ? numbers?.get(Math.abs(value)) : undefined;
  return Math.min(Math.log2(thresholdsOn(history, fact)), 1 - Math.log2(share ?? 0));
}

function valueBits(history: History, condition: Condition, field: Field | undefined, mentions: Mentions) {
  if (isBound(condition)) return 1 + thresholdBits(history, condition, field, mentions);
  if (condition.op !== "in" && condition.op !== "notIn") return 1;
  const column = history.column(condition.fact);
  const choices = Math.max(2, column instanceof ChoiceColumn ? column.values.length - 1 : 0);
  const named = Math.min(condition.value.length, choices - 1);
  const fewer = Math.min(named, choices - named);
  return log2Choose(choices, fewer) + (choices > 2 ? Math.log2(1 + fewer) : 0);
}

/**
 * What is left of `bits`, spent on a condition, once the reasons have paid towards it. They pay as far as they could
 * not have pointed to its fact by chance. Of a derived fact they pay only for naming its sources, since many others
 * have the same ones. A mention pays once, so the facts that it has paid for are added to `spent`.
 */
export function afterMentions(
  history: History,
  fact: string,
  bits: number,
  mentions: Mentions,
  spent = new Set<string>(),
) {
  const sources = storedFactsBehind(history, fact);
  if (mentions.size === 0 || sources.length === 0) return bits;
  const shares = [...mentions.values()].map(({ share }) => share);
  // One unmentioned source is enough. Otherwise, dividing a fact by a mentioned one would be cheaper than the fact alone.
  const surcharge = sources.every((source) => mentions.has(source)) ? 0 : SURCHARGE_BITS * Math.max(...shares);
  const isStored = isAsStored(factNamed(history.kind, fact));
  let left = bits;
  for (const source of sources) {
    const [mention, field] = [mentions.get(source), factNamed(history.kind, source)];
    if (!mention || !field || spent.has(source)) continue;
    spent.add(source);
    const payable = isStored ? bits : Math.min(left, Math.log2(alternativesTo(history.kind, field)));
    // Corrections that follow one rule give much the same reason. A fact that few of them name is a weak hint.
    const agreement = Math.min(1, mention.share / AGREEING_SHARE);
    left -= Math.min(mention.bits, payable * (1 - MIN_SHARE_OF_PRICE) * agreement);
  }
  return left + surcharge;
}

/**
 * The description length ("price") of some conditions: the bits needed to identify them among all that a search could
 * have tried. A lesson needs that much more evidence, which corrects for multiple comparisons.
 */
export function priceOf(history: History, conditions: readonly Condition[], mentions: Mentions, used?: UsedConditions) {
  const spent = new Set<string>();
  return conditions.reduce((sum, condition, index) => {
    const field = factNamed(history.kind, condition.fact);
    const [newFact, newValue] = [factBits(history, field), valueBits(history, condition, field, mentions)];
    // The order of conditions does not matter, which makes each later one cheaper.
    const naming = Math.max(0, (used?.factBits(condition.fact, newFact) ?? newFact) - Math.log2(index + 1));
    const value = used?.valueBits(condition, newValue) ?? newValue;
    const charged = isBound(condition) ? value * THRESHOLD_SHARE_CHARGED : 0;
    return sum + charged + afterMentions(history, condition.fact, naming + value - charged, mentions, spent);
  }, 0);
}
