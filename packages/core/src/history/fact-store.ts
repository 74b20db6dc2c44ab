import { evaluatorOf, type Source } from "../derived/compute.ts";
import type { Facts } from "../kind/facts.ts";
import { isList } from "../kind/path.ts";
import { factNamed, type KindSpec } from "../kind/spec.ts";
import type { Scalar, Value } from "../names.ts";
import { type ChoiceColumn, columnFor, type NumberColumn } from "./column.ts";
import { ListColumn } from "./list-column.ts";

type Column = ChoiceColumn | NumberColumn;
type Reader = (row: number) => Value | undefined;

/** Derived columns are dropped, least recently used first, beyond this many cells (about 64 MB) or columns. */
const MAX_CELLS = 16_000_000;
const MAX_COLUMNS = 2000;
const MIN_COLUMNS = 32;

/** The facts of a history's rows: the declared ones as they were given, and derived ones computed on first use. */
export class FactStore {
  /** The declared facts that hold one value, other than text. */
  readonly columns = new Map<string, Column>();
  readonly #lists = new Map<string, ListColumn>();
  /** The timestamps in full. Their columns hold only the days. */
  readonly #timestamps = new Map<string, (string | undefined)[]>();
  readonly #derived = new Map<string, { column: Column; read: Reader }>();
  readonly #readers = new Map<string, Reader>();
  readonly #source: Source<number>;
  #length = 0;

  constructor(
    private readonly kind: KindSpec,
    circumstances: Omit<Source<number>, "fact">,
  ) {
    for (const field of kind.facts) {
      if (isList(field)) this.#lists.set(field.name, new ListColumn(field.type));
      else if (field.type !== "text") this.columns.set(field.name, columnFor(field));
      if (field.time && !isList(field)) this.#timestamps.set(field.name, []);
    }
    this.#source = { ...circumstances, fact: (name) => this.#declaredReader(name) };
  }

  #declaredReader(name: string): Reader {
    const [column, list] = [this.columns.get(name), this.#lists.get(name)];
    const timestamps = this.#timestamps.get(name);
    if (timestamps) return (row) => timestamps[row];
    return column ? (row) => column.get(row) : (row) => list?.get(row);
  }

  /** Update the row's time, proposal and calls first, since derived facts read them. */
  set(row: number, facts: Facts | null) {
    this.#length = Math.max(this.#length, row + 1);
    for (const [name, column] of this.columns) {
      const value = facts?.[name];
      column.set(row, Array.isArray(value) ? undefined : value);
    }
    for (const [name, rows] of this.#timestamps)
      rows[row] = this.columns.get(name)?.get(row) === undefined ? undefined : (facts?.[name] as string);
    for (const [name, column] of this.#lists) column.set(row, facts?.[name]);
    for (const { column, read } of this.#derived.values()) column.set(row, read(row) as Scalar | undefined);
  }

  reader(name: string): Reader {
    let read = this.#readers.get(name);
    if (!read) {
      const field = factNamed(this.kind, name);
      read = field ? evaluatorOf(field, this.#source) : () => undefined;
      if (this.#readers.size >= MAX_COLUMNS) this.#readers.clear();
      this.#readers.set(name, read);
    }
    return read;
  }

  column(name: string): Column | undefined {
    const declared = this.columns.get(name);
    if (declared) return declared;
    const held = this.#derived.get(name) ?? this.#compute(name);
    if (!held) return undefined;
    this.#derived.delete(name);
    this.#derived.set(name, held);
    return held.column;
  }

  #compute(name: string) {
    const field = factNamed(this.kind, name);
    if (!field?.derived || isList(field) || field.type === "text") return undefined;
    const room = Math.max(MIN_COLUMNS, Math.min(MAX_COLUMNS, MAX_CELLS / this.#length));
    for (const oldest of this.#derived.keys()) {
      if (this.#derived.size < room) break;
      this.#derived.delete(oldest);
    }
    const [column, read] = [columnFor(field), this.reader(name)];
    column.reserve(this.#length);
    for (let row = 0; row < this.#length; row++) column.set(row, read(row) as Scalar | undefined);
    return { column, read };
  }

  values(row: number, names: Iterable<string>): Facts {
    const facts: Facts = {};
    for (const name of names) {
      const value = this.reader(name)(row);
      if (value !== undefined) facts[name] = value;
    }
    return facts;
  }

  facts(row: number): Facts {
    const facts: Facts = {};
    for (const [name, column] of this.columns) {
      const value = this.#timestamps.get(name)?.[row] ?? column.get(row);
      if (value !== undefined) facts[name] = value;
    }
    for (const [name, column] of this.#lists) {
      const list = column.get(row);
      if (list) facts[name] = list;
    }
    return facts;
  }
}
