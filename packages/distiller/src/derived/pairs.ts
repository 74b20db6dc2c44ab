import { type Field, isList, isNumeric, type KindSpec, sameValue, sourcesOf, timeIn, type Value } from "@overrule/core";
import { affinityOf, mayShareUnit, profileOf } from "./affinity.ts";
import { binsByQuantile, binsBySign, binsByValue } from "./bins.ts";
import { asNumbers, type Sample, type Sampled, spread } from "./sample.ts";
import { derive, functionOf } from "./terms.ts";
import type { Binned } from "./tree.ts";

/** The maximum number of pairs passed to the screening tree. With up to 25 numeric facts, that is every pair. */
const MAX_PAIRS = 300;
const MAX_EQUALITIES = 1000;
/** Sums of two amounts are compared with a third only among this many. */
const MAX_ADDENDS = 7;
const RANKED_ON_ROWS = 256;
/** What a point of affinity, or a reason's mention, adds to a pair's rank. It is on the scale of a chi-square. */
const AFFINITY_WEIGHT = 4;

const HOUR_MS = 3_600_000;

/** A fact that is derived from two or three others. */
export interface Combination extends Omit<Binned, "price"> {
  field: Field;
  operands: Field[];
  /** It is only compared with zero, as in "the refund is above the total". */
  isComparison?: boolean;
}

type Interest = (field: Field) => number;

function measureOf(sampled: Sampled) {
  const numbers = asNumbers(sampled);
  const sorted = numbers.filter(Number.isFinite).sort();
  const quantile = (share: number) => sorted[Math.floor(share * (sorted.length - 1))] ?? Number.NaN;
  return {
    field: sampled.field,
    numbers,
    /** For timestamps, each in hours. */
    hours: sampled.field.time && Float64Array.from(sampled.values, (value) => timeIn(value) / HOUR_MS),
    profile: profileOf(sampled.field),
    low: quantile(0.02),
    median: quantile(0.5),
    high: quantile(0.98),
    isWhole: sorted.every(Number.isInteger),
  };
}
type Measure = ReturnType<typeof measureOf>;

function combine(a: Float64Array, b: Float64Array, operation: (x: number, y: number) => number) {
  const combined = new Float64Array(a.length);
  for (let index = 0; index < a.length; index++) combined[index] = operation(a[index] as number, b[index] as number);
  return combined;
}

const pairsOf = <Item>(items: readonly Item[]) =>
  items.flatMap((a, index) => items.slice(index + 1).map((b) => [a, b] as const));

const sharesSource = (a: Field, b: Field) => sourcesOf(a).some((source) => sourcesOf(b).includes(source));

const isComparable = (a: Measure, b: Measure) =>
  mayShareUnit(a.profile, b.profile) && ((a.low <= b.high && b.low <= a.high) || affinityOf(a.profile, b.profile) > 0);

/**
 * Rates two numbers by how much better they separate the classes together than either does alone (Fisher's linear
 * discriminant). It costs one dot product a pair, so it can rate tens of thousands.
 */
function jointGain(sample: Sample, measures: readonly Measure[]) {
  const rows = spread(Int32Array.from(sample.classes.keys()), RANKED_ON_ROWS);
  const sizes = new Float64Array(sample.classCount);
  for (const at of rows) (sizes[sample.classes[at] as number] as number)++;
  const standardized = new Map(
    measures.map((measure) => {
      const scaled = Float64Array.from(rows, (at) => {
        const value = measure.numbers[at] as number;
        return Math.asinh(Number.isFinite(value) ? value : measure.median);
      });
      const mean = scaled.reduce((sum, value) => sum + value, 0) / rows.length;
      const length = Math.sqrt(scaled.reduce((sum, value) => sum + (value - mean) ** 2, 0)) || 1;
      const unit = scaled.map((value) => (value - mean) / length);
      const byClass = new Float64Array(sample.classCount);
      for (const [index, at] of rows.entries()) (byClass[sample.classes[at] as number] as number) += unit[index] ?? 0;
      const correlations = byClass.map((sum, label) => {
        const size = sizes[label] as number;
        return sum / Math.sqrt(size * (1 - size / rows.length)) || 0;
      });
      return [measure, { unit, correlations }];
    }),
  );
  return (first: Measure, second: Measure) => {
    const [a, b] = [standardized.get(first), standardized.get(second)];
    if (!a || !b) return 0;
    let r = 0;
    for (let index = 0; index < rows.length; index++) r += (a.unit[index] as number) * (b.unit[index] as number);
    let best = 0;
    for (let label = 0; label < sample.classCount; label++) {
      const [x, y] = [a.correlations[label] as number, b.correlations[label] as number];
      best = Math.max(best, (x * x + y * y - 2 * r * x * y) / (1.0001 - r * r) - Math.max(x * x, y * y));
    }
    return best * rows.length;
  };
}

function mostPromising(sample: Sample, measures: readonly Measure[], interestIn: Interest) {
  // An age is compared only with a number of days, such as a return window. Two ages would repeat their dates'
  // difference.
  const suits = (a: Measure, b: Measure) =>
    functionOf(a.field) !== "age" || (b.profile.unit === "days" && functionOf(b.field) !== "age");
  const pairs = pairsOf(measures).filter(
    ([a, b]) => (a.profile.unit === "date") === (b.profile.unit === "date") && suits(a, b) && suits(b, a),
  );
  if (pairs.length <= MAX_PAIRS) return pairs;
  const gainOf = jointGain(sample, measures);
  const interests = new Map(measures.map((measure) => [measure, interestIn(measure.field)]));
  const hints = (a: Measure, b: Measure) =>
    affinityOf(a.profile, b.profile) + (interests.get(a) ?? 0) + (interests.get(b) ?? 0);
  return pairs
    .map((pair) => ({ pair, rank: gainOf(...pair) + AFFINITY_WEIGHT * hints(...pair) }))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MAX_PAIRS)
    .map(({ pair }) => pair);
}

/**
 * Orders operands as people say them: the proposal first, an amount per count, a part of a whole, the later date first.
 */
function inSpokenOrder(a: Measure, b: Measure): [Measure, Measure] {
  const leads = (x: Measure, y: Measure) => [
    Number(!!x.field.derived?.readsProposal),
    Number(!x.isWhole && y.isWhole),
    Number(x.profile.unit === "date" ? x.median > y.median : x.median < y.median),
  ];
  return leads(a, b).join() >= leads(b, a).join() ? [a, b] : [b, a];
}

function arithmetic(kind: KindSpec, pair: readonly [Measure, Measure]): Combination[] {
  const [a, b] = inSpokenOrder(...pair);
  const operands = [a.field, b.field];
  const made = (
    fn: "diff" | "diffInHours" | "ratio" | "add" | "equal",
    bins: Omit<Binned, "price">,
    isComparison = false,
  ) => derive(kind, fn, operands).map((field) => ({ field, operands, ...bins, isComparison }));
  const found: Combination[] = [];
  if (isComparable(a, b)) {
    const differences = combine(a.numbers, b.numbers, (x, y) => x - y);
    const signs = binsBySign(differences);
    found.push(...made("diff", signs, true), ...made("diff", binsByQuantile(differences)));
    if (a.hours && b.hours)
      found.push(...made("diffInHours", binsByQuantile(combine(a.hours, b.hours, (x, y) => x - y))));
    if ([1, 2, 3].every((bin) => signs.bins.includes(bin)))
      found.push(...made("equal", { bins: signs.bins.map((bin) => bin && 1 + (bin % 2)), size: 3, isOrdered: false }));
    if (isNumeric(a.field) && affinityOf(a.profile, b.profile) > 0)
      found.push(...made("add", binsByQuantile(combine(a.numbers, b.numbers, (x, y) => x + y))));
  }
  if (isNumeric(a.field) && a.low >= 0 && b.low >= 0)
    found.push(...made("ratio", binsByQuantile(combine(a.numbers, b.numbers, (x, y) => x / y))));
  return found;
}

/** "The amount and what was spent already come to more than the limit." */
function sumsAgainstAThird(kind: KindSpec, measures: readonly Measure[]): Combination[] {
  const plain = measures.filter(
    ({ field }) => isNumeric(field) && [undefined, "proposed", "sum"].includes(functionOf(field)),
  );
  const addends = plain
    .toSorted((a, b) => Number(b.profile.unit === "money") - Number(a.profile.unit === "money"))
    .slice(0, MAX_ADDENDS);
  return pairsOf(addends)
    .filter(([a, b]) => mayShareUnit(a.profile, b.profile))
    .flatMap((pair) => {
      const [a, b] = inSpokenOrder(...pair);
      const sums = combine(a.numbers, b.numbers, (x, y) => x + y);
      return addends
        .filter((c) => !pair.includes(c) && pair.every(({ profile }) => mayShareUnit(profile, c.profile)))
        .flatMap((c) => {
          const bins = binsBySign(combine(sums, c.numbers, (x, y) => x - y));
          return derive(kind, "add", [a.field, b.field])
            .flatMap((sum) => derive(kind, "diff", [sum, c.field]))
            .map((field) => ({ field, operands: [a.field, b.field, c.field], ...bins, isComparison: true }));
        });
    });
}

const isAmong = (value: Value, list: Value) =>
  Array.isArray(list) && (Array.isArray(value) ? value.every((item) => list.includes(item)) : list.includes(value));

/** Equality and membership tests between choices or ids. Only facts that have a value in common are paired. */
function equalities(kind: KindSpec, choices: readonly Sampled[], interestIn: Interest): Combination[] {
  const described = choices.map((sampled) => ({
    ...sampled,
    profile: profileOf(sampled.field),
    interest: interestIn(sampled.field) + Number(!!sampled.field.derived?.readsProposal),
    seen: new Set(sampled.values.flat().filter((value) => typeof value === "string" && !value.startsWith("?"))),
  }));
  return pairsOf(described)
    .filter(
      ([a, b]) =>
        a.field.token === b.field.token &&
        !sharesSource(a.field, b.field) &&
        [...a.seen].some((value) => b.seen.has(value)),
    )
    .map(([a, b]) => ({ a, b, rank: affinityOf(a.profile, b.profile) + a.interest + b.interest }))
    .sort((first, second) => second.rank - first.rank)
    .slice(0, MAX_EQUALITIES)
    .flatMap((pair) => {
      const [a, b] = pair.b.field.derived?.readsProposal ? [pair.b, pair.a] : [pair.a, pair.b];
      const test = (fn: "equal" | "among", x: Sampled, y: Sampled) => {
        const holds = fn === "equal" ? sameValue : isAmong;
        const truths = x.values.map((value, index) => {
          const other = y.values[index];
          return value === undefined || other === undefined ? undefined : holds(value, other);
        });
        if (!truths.includes(true) || !truths.includes(false)) return [];
        const operands = [x.field, y.field];
        return derive(kind, fn, operands).map((field) => ({ field, operands, ...binsByValue(truths) }));
      };
      return [
        ...(isList(a.field) === isList(b.field) ? test("equal", a, b) : []),
        ...(isList(b.field) ? test("among", a, b) : []),
        ...(isList(a.field) ? test("among", b, a) : []),
      ];
    });
}

/**
 * The combinations of some facts that are worth screening. `interestIn` gives from 0 to 1 how much reasons speak of a
 * fact. Their number is bounded, however many facts there are.
 */
export function combinationsOf(kind: KindSpec, sample: Sample, facts: readonly Sampled[], interestIn: Interest) {
  const measures = facts
    .filter(({ field }) => !isList(field) && (isNumeric(field) || field.type === "date"))
    .map(measureOf);
  const choices = facts.filter(({ field }) => field.type === "choice");
  return [
    ...mostPromising(sample, measures, interestIn).flatMap((pair) => arithmetic(kind, pair)),
    ...sumsAgainstAThird(kind, measures),
    ...equalities(kind, choices, interestIn),
  ];
}
