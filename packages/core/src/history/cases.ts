import type { Action } from "../kind/facts.ts";
import { removalMark } from "./removal.ts";
import { RowIndex } from "./row-index.ts";

/** Older decisions of one case count as replaced, which bounds both the work and the weight of a single case. */
const MAX_PER_CASE = 20;

interface Rows {
  proposed: readonly (Action | null)[];
  byTime(a: number, b: number): number;
  /** Whether `later` is a repeat of the same decision on the case. Both rows have a proposal. */
  repeats(row: number, later: number): boolean;
}

/**
 * Finds the decisions that a later one has replaced. A case that is reopened and decided five times is one piece of
 * evidence, not five. Decisions on different proposals for one case each count.
 */
export class Cases {
  /** One row of each case, which is all that most cases have. */
  readonly #firstRow = new RowIndex();
  /** The decided rows of a case that has had several, oldest first. */
  readonly #severalRows = new Map<number, number[]>();
  readonly #replaced = new Set<number>();

  constructor(private readonly history: Rows) {}

  isReplaced = (row: number) => this.#replaced.has(row);

  /** Records a new or changed row. A row that is no longer decided stops replacing others. */
  put(caseId: string, row: number, isDecided: boolean) {
    const mark = removalMark(caseId);
    const first = this.#firstRow.get(mark);
    const others = (this.#severalRows.get(mark) ?? (first === undefined ? [] : [first])).filter((one) => one !== row);
    this.#replaced.delete(row);
    if (isDecided && others.length === 0 && !this.#severalRows.has(mark)) return this.#firstRow.set(mark, row);
    if (isDecided || first !== undefined || others.length > 0)
      this.#settle(mark, isDecided ? [...others, row] : others);
  }

  #settle(mark: number, rows: number[]) {
    rows.sort(this.history.byTime);
    for (const row of rows.splice(0, Math.max(0, rows.length - MAX_PER_CASE))) this.#replaced.add(row);
    this.#severalRows.set(mark, rows);
    rows.forEach((row, index) => {
      const { proposed, repeats } = this.history;
      // A decision that came without a proposal is taken to be about the same one as the decision next to it.
      const isReplaced = rows
        .slice(index + 1)
        .some((later, place) => (proposed[row] && proposed[later] ? repeats(row, later) : place === 0));
      if (isReplaced) this.#replaced.add(row);
      else this.#replaced.delete(row);
    });
  }

  remove(gone: ReadonlySet<number>) {
    this.#firstRow.drop(gone);
    for (const row of gone) this.#replaced.delete(row);
    for (const [mark, rows] of this.#severalRows) {
      const left = rows.filter((row) => !gone.has(row));
      if (left.length === 0) this.#severalRows.delete(mark);
      else if (left.length < rows.length) this.#settle(mark, left);
    }
  }
}
