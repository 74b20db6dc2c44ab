import { dayOf, type Field, grouped, type History, type Rows, type Value } from "@overrule/core";

const SAMPLED_ROWS = 1200;
/** The most frequent outcomes get a class each. All the others share one. */
const MAX_CLASSES = 8;
const GOLDEN_RATIO = 0.6180339887498949;

/** The rows on which derived facts are screened. Its size is bounded, so screening takes as long for any history. */
export interface Sample {
  rows: Rows;
  /** For each of the rows, its outcome as a number below `classCount`. */
  classes: Uint8Array;
  classCount: number;
}

/** At most `count` rows from the whole history. Golden-ratio jitter avoids aliasing with any period in the data. */
export function spread(rows: ArrayLike<number>, count: number): Rows {
  if (rows.length <= count) return Int32Array.from(rows);
  const step = rows.length / count;
  return Int32Array.from({ length: count }, (_, index) => {
    const [start, end] = [Math.floor(index * step), Math.floor((index + 1) * step)];
    return rows[start + Math.floor(((index * GOLDEN_RATIO) % 1) * (end - start))] as number;
  });
}

/** A stratified sample: each outcome gets an equal share of it, so that rare corrections are all kept. */
export function sampleOf(rows: Rows, outcomeOf: (row: number) => string): Sample {
  const groups = [...grouped(rows, outcomeOf).values()].sort((a, b) => b.length - a.length);
  const strata = [...groups.slice(0, MAX_CLASSES), groups.slice(MAX_CLASSES).flat()]
    .filter((stratum) => stratum.length > 0)
    .sort((a, b) => a.length - b.length);
  let room = SAMPLED_ROWS;
  const picked = strata
    .flatMap((stratum, label) => {
      const share = spread(stratum, Math.floor(room / (strata.length - label)));
      room -= share.length;
      return Array.from(share, (row) => ({ row, label }));
    })
    .sort((a, b) => a.row - b.row);
  return {
    rows: Int32Array.from(picked, ({ row }) => row),
    classes: Uint8Array.from(picked, ({ label }) => label),
    classCount: strata.length,
  };
}

/** A fact with its value on each sampled row. */
export interface Sampled {
  field: Field;
  values: (Value | undefined)[];
}

export function readOn(history: History, rows: Rows, field: Field): Sampled {
  const read = history.reader(field.name);
  return { field, values: Array.from(rows, (row) => read(row)) };
}

/** A date is its day, and NaN is missing. */
export const asNumbers = ({ values }: Sampled) =>
  Float64Array.from(values, (value) =>
    typeof value === "string" ? dayOf(value) : typeof value === "number" ? value : Number.NaN,
  );

/** Of facts that agree on every row, keeps the first. */
export function distinct(facts: readonly Sampled[]) {
  const seen = new Set<string>();
  return facts.filter(({ values }) => {
    const key = JSON.stringify(values);
    return !seen.has(key) && seen.add(key);
  });
}
