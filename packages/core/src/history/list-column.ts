import type { Field } from "../kind/spec.ts";
import type { List } from "../names.ts";
import { ChoiceColumn, ensureCapacity, NumberColumn } from "./column.ts";

/**
 * A list for every row. The items of all rows are packed into one column, and a row holds an offset and a length. An
 * array for each row would take about five times the memory, and an agent's trace has dozens of lists.
 */
export class ListColumn {
  readonly #items: ChoiceColumn | NumberColumn;
  #offsets = new Int32Array(0);
  /** The length plus one, so that 0 is a missing list. */
  #sizes = new Int32Array(0);
  #end = 0;
  /** Lists of a number field that hold something else, as those from before a change of type may. */
  readonly #mistyped = new Map<number, List>();

  constructor(private readonly type: Field["type"]) {
    this.#items = type === "number" ? new NumberColumn(false) : new ChoiceColumn([]);
  }

  set(row: number, given: unknown) {
    this.#offsets = ensureCapacity(this.#offsets, row);
    this.#sizes = ensureCapacity(this.#sizes, row);
    const [offset, oldLength] = [this.#offsets[row] as number, (this.#sizes[row] as number) - 1];
    for (let index = 0; index < oldLength; index++) this.#items.set(offset + index, null);
    this.#sizes[row] = 0;
    this.#mistyped.delete(row);
    if (!Array.isArray(given)) return;
    if (this.type === "number" && given.some((item) => item !== null && !Number.isFinite(item)))
      return void this.#mistyped.set(row, given);

    const start = given.length <= oldLength ? offset : this.#end;
    this.#end = Math.max(this.#end, start + given.length);
    this.#offsets[row] = start;
    this.#sizes[row] = given.length + 1;
    // Of a list of texts, only the length can be read.
    for (let index = 0; index < given.length; index++)
      this.#items.set(start + index, this.type === "text" ? null : given[index]);
  }

  get(row: number): List | undefined {
    const size = this.#sizes[row];
    if (!size) return this.#mistyped.get(row);
    const offset = this.#offsets[row] as number;
    const list: List = [];
    for (let index = 0; index < size - 1; index++) list.push(this.#items.get(offset + index) ?? null);
    return list;
  }
}
