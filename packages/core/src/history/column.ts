import type { Bound, Condition } from "../condition/condition.ts";
import { isBound } from "../condition/condition.ts";
import { evaluate, type Truth } from "../condition/evaluate.ts";
import { dateOf, dayOf, ISO_DATE } from "../days.ts";
import type { Field } from "../kind/spec.ts";
import type { Scalar } from "../names.ts";
import { firstOf } from "./rows.ts";

/** `array`, or a longer copy of it, with room at `index`. */
export function ensureCapacity<Cells extends Float64Array | Float32Array | Int32Array | Uint16Array>(
  array: Cells,
  index: number,
): Cells {
  if (index < array.length) return array;
  const longer = new (array.constructor as new (length: number) => Cells)(Math.ceil(index * 1.2) + 64);
  longer.set(array);
  return longer;
}

/** A number or date for every row. A date is held as its day; NaN is missing, and Infinity of the wrong type. */
export class NumberColumn {
  /** 32-bit floats, until a value needs 64 bits. Counts and days never do. */
  cells: Float32Array | Float64Array = new Float32Array(0);
  constructor(readonly holdsDates: boolean) {}

  #cellOf(value: unknown) {
    if (this.holdsDates) return typeof value === "string" && ISO_DATE.test(value) ? dayOf(value) : Infinity;
    return typeof value === "number" ? value : Infinity;
  }

  reserve(rows: number) {
    this.cells = ensureCapacity(this.cells, rows - 1);
  }

  set(row: number, value: unknown) {
    const cell = value === undefined || value === null ? Number.NaN : this.#cellOf(value);
    if (this.cells instanceof Float32Array && !Object.is(Math.fround(cell), cell))
      this.cells = Float64Array.from(this.cells);
    this.cells = ensureCapacity(this.cells, row);
    this.cells[row] = cell;
  }

  /** The value that a cell stands for, as a condition or a case would give it. */
  valueFor = (cell: number) => (this.holdsDates ? this.#dateOf(Math.round(cell)) : cell);

  /** Formatting a date is slow, and a column has few different ones. */
  readonly #dates = new Map<number, string>();

  #dateOf(day: number) {
    if (!this.#dates.has(day)) this.#dates.set(day, dateOf(day));
    return this.#dates.get(day) as string;
  }

  get(row: number) {
    const cell = this.cells[row] as number;
    return Number.isFinite(cell) ? this.valueFor(cell) : undefined;
  }

  /** A condition distinguishes only five classes of cell, so `evaluate` is called once for each class. */
  #truthsOf(condition: Condition) {
    const cell = isBound(condition) ? this.#cellOf(condition.value) : 0;
    const bound = Number.isFinite(cell) ? cell : 0;
    const ask = (value: unknown) => evaluate(condition, { [condition.fact]: value });
    const step = this.holdsDates ? 1 : Math.max(1, Math.abs(bound) / 1e9);
    const near = (steps: number) => ask(this.valueFor(bound + steps * step));
    return { bound, below: near(-1), on: near(0), above: near(1), missing: ask(undefined), mistyped: ask({}) };
  }

  truthOf(condition: Condition): (row: number) => Truth {
    const { cells } = this;
    const { bound, below, on, above, missing, mistyped } = this.#truthsOf(condition);
    return (row) => {
      const cell = cells[row] as number;
      if (Number.isFinite(cell)) return cell === bound ? on : cell > bound ? above : below;
      return Number.isNaN(cell) ? missing : mistyped;
    };
  }

  /** The rows on which a bound is true. This is the search's hot loop, so it is specialized and branchless. */
  within(rows: Int32Array, condition: Bound) {
    const { cells } = this;
    const { bound, below, on, above } = this.#truthsOf(condition);
    if (below !== true && above !== true) return new Int32Array(0);
    const direction = above === true ? 1 : -1;
    const least = on === true ? 0 : Number.MIN_VALUE;
    const kept = new Int32Array(rows.length);
    let count = 0;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index] as number;
      const beyond = ((cells[row] as number) - bound) * direction;
      kept[count] = row;
      count += +(beyond >= least) & +(beyond < Infinity);
    }
    return firstOf(kept, count);
  }
}

/** A dictionary-encoded column of choices or booleans. Each cell is an index into `values`, and 0 is missing. */
export class ChoiceColumn {
  cells: Uint16Array | Int32Array = new Uint16Array(0);
  readonly values: (Scalar | undefined)[];
  readonly #codes: Map<unknown, number>;

  constructor(declared: readonly Scalar[]) {
    this.values = [undefined, ...declared];
    this.#codes = new Map(this.values.map((value, code) => [value, code]));
  }

  reserve(rows: number) {
    this.cells = ensureCapacity(this.cells, rows - 1);
  }

  set(row: number, given: Scalar | null | undefined) {
    const value = given ?? undefined;
    let code = this.#codes.get(value);
    if (code === undefined) {
      code = this.values.push(value) - 1;
      this.#codes.set(value, code);
      if (code === 2 ** 16) this.cells = Int32Array.from(this.cells);
    }
    this.cells = ensureCapacity(this.cells, row);
    this.cells[row] = code;
  }

  get = (row: number) => this.values[this.cells[row] as number];

  truthOf(condition: Condition): (row: number) => Truth {
    const { cells } = this;
    const truths = this.values.map((value) => evaluate(condition, { [condition.fact]: value }));
    return (row) => truths[cells[row] as number] as Truth;
  }

  /** The rows on which a condition is true. */
  meeting(rows: Int32Array, condition: Condition) {
    const { cells } = this;
    const holds = Uint8Array.from(this.values, (value) => +(evaluate(condition, { [condition.fact]: value }) === true));
    const kept = new Int32Array(rows.length);
    let count = 0;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index] as number;
      kept[count] = row;
      count += holds[cells[row] as number] as number;
    }
    return firstOf(kept, count);
  }
}

export function columnFor({ type, choices }: Field) {
  if (type === "choice" || type === "boolean") return new ChoiceColumn(choices ?? [false, true]);
  return new NumberColumn(type === "date");
}
