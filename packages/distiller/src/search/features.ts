import { blockOnFact, ChoiceColumn, type Condition, type Field, type History, NumberColumn } from "@overrule/core";
import { canBeNamed, derive } from "../derived/terms.ts";
import { roundestBetween } from "../lessons/round.ts";
import type { Problem } from "./problem.ts";

const SAMPLED = 5000;
const MAX_ANCHORS = 120;

/** A binned fact, so that one pass over the rows (a histogram) scores every condition on it. Bin 0 is missing. */
export interface Feature {
  fact: string;
  bins: Uint16Array | Int32Array;
  size: number;
  /** No lesson may read it. It is searched only to tell the reviewer that overrides follow it. */
  barred: boolean;
  /** For bins that have an order: the condition that keeps those up to `bin`, or from it on. */
  bound?(bin: number, keep: "below" | "above"): Condition;
  /** For bins that have none: the condition that keeps these. */
  among?(bins: number[]): Condition;
}

/** The rows that a feature is for, where conditions are `given` that they all meet. */
type Within = Pick<Problem, "rows" | "given">;

/** Features for the stored facts. A date is replaced by its age, unless the traces have no timestamps. */
export function featuresOf(history: History, within?: Within): Feature[] {
  return history.kind.facts.flatMap((field) => {
    const [age] = field.type === "date" ? derive(history.kind, "age", [field]) : [];
    const read = age && history.reader(age.name);
    const isTimed = read && history.rows.some((row) => read(row) !== undefined);
    return featureFor(history, age && isTimed ? age : field, within);
  });
}

/** A stored or derived fact as a list of one feature. An id has none, nor has a fact that the rows all lack. */
export function featureFor(history: History, field: Field, within?: Within): Feature[] {
  const rows = within?.given?.length ? within.rows : undefined;
  const read = history.reader(field.name);
  if (field.token || (rows && !rows.some((row) => read(row) !== undefined))) return [];
  const column = history.column(field.name);
  if (!column) return [];
  const count = history.ids.length;
  const binned =
    column instanceof ChoiceColumn
      ? binChoices(history, field, column, rows)
      : binNumbers(
          field,
          column,
          count,
          anchorsOf(
            rows ? Float64Array.from(rows, (row) => column.cells[row] as number) : column.cells.subarray(0, count),
          ),
        );
  return [{ fact: field.name, barred: blockOnFact(history.kind, field) !== undefined, ...binned }];
}

/** A difference that is compared with zero and nothing else, as in "the refund is above the total". */
export function comparisonFeature(history: History, field: Field): Feature[] {
  const column = history.column(field.name);
  if (!(column instanceof NumberColumn)) return [];
  return [{ fact: field.name, barred: false, ...binNumbers(field, column, history.ids.length, Float64Array.of(0)) }];
}

function binChoices({ kind }: History, field: Field, { cells, values }: ChoiceColumn, rows?: Int32Array) {
  const { name: fact, type, ordered, open } = field;
  const named = values.map((value, bin) => (canBeNamed(kind, field, value) ? bin : 0));
  const shape = { bins: kind.agent ? cells.map((bin) => named[bin] as number) : cells, size: values.length };
  const oneOf = (choices: unknown[]): Condition => ({ fact, op: "in", value: choices.map(String) });
  if (type === "boolean")
    return { ...shape, among: ([bin = 0]: number[]): Condition => ({ fact, op: "is", value: values[bin] === true }) };
  if (ordered && !open) {
    return {
      ...shape,
      bound: (bin: number, keep: string) => oneOf(keep === "below" ? values.slice(1, bin + 1) : values.slice(bin)),
    };
  }
  // An agent's tools share the column of an argument, but each uses only some of its values.
  const used = [...new Set(rows?.map((row) => shape.bins[row] as number))].filter((bin) => bin > 0);
  const valuesOf = (bins: number[]) => bins.toSorted((a, b) => a - b).map((bin) => String(values[bin]));
  function among(bins: number[]): Condition {
    const others = used.filter((bin) => !bins.includes(bin));
    return others.length > 0 && others.length + 1 < bins.length
      ? { fact, op: "notIn", value: valuesOf(others) }
      : oneOf(valuesOf(bins));
  }
  return { ...shape, among };
}

/** Each anchor has its own bin, as does each gap between two, so both "at most 30" and "below 30" are candidates. */
function binNumbers({ name: fact }: Field, column: NumberColumn, count: number, anchors: Float64Array) {
  const { cells } = column;
  const bins = new Uint16Array(count);
  for (let row = 0; row < count; row++) {
    const cell = cells[row] as number;
    if (!Number.isFinite(cell)) continue;
    let low = 0;
    for (let high = anchors.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((anchors[middle] as number) < cell) low = middle + 1;
      else high = middle;
    }
    bins[row] = 2 * low + (anchors[low] === cell ? 2 : 1);
  }
  function bound(bin: number, keep: "below" | "above"): Condition {
    const at = (index: number) => column.valueFor(anchors[Math.max(0, Math.min(index, anchors.length - 1))] ?? 0);
    if (bin % 2 === 0) return { fact, op: keep === "below" ? "atMost" : "atLeast", value: at(bin / 2 - 1) };
    return keep === "below"
      ? { fact, op: "below", value: at((bin - 1) / 2) }
      : { fact, op: "above", value: at((bin - 3) / 2) };
  }
  return { bins, size: 2 * anchors.length + 2, bound };
}

/**
 * The candidate thresholds: every value if there are few, else the roundest number in each quantile, since policies use
 * round numbers.
 */
function anchorsOf(cells: NumberColumn["cells"]) {
  const step = Math.max(1, cells.length / SAMPLED);
  const sample = Float64Array.from(
    { length: Math.min(cells.length, SAMPLED) },
    (_, index) => cells[Math.floor(index * step)] as number,
  )
    .filter(Number.isFinite)
    .sort();
  const distinct = new Set(sample);
  if (distinct.size <= MAX_ANCHORS) return Float64Array.from(distinct);
  const quantile = (index: number) => sample[Math.floor((index * (sample.length - 1)) / MAX_ANCHORS)] as number;
  const whole = sample.every(Number.isInteger);
  const anchors = Array.from({ length: MAX_ANCHORS }, (_, index) =>
    roundestBetween(quantile(index), quantile(index + 1)),
  );
  return Float64Array.from(new Set(whole ? anchors.map(Math.round) : anchors));
}
