const MAX_LOAD_FACTOR = 0.8;
const DELETED = -1;

/**
 * A hash table from an id's hash (see `removalMark`) to its row, with linear probing in two typed arrays. For a
 * million traces, a history's two indexes take 31 MB. As `Map`s they take 86 MB, which would put the runtime over its
 * 500 MB target.
 */
export class RowIndex {
  /** NaN is a free slot. */
  #marks = new Float64Array(16).fill(Number.NaN);
  #rows = new Int32Array(16);
  #taken = 0;

  /** The hash's slot, or the free slot where it would go. */
  #slotOf(mark: number) {
    const size = this.#marks.length;
    let slot = (mark >>> 0) % size;
    while (this.#marks[slot] !== mark && !Number.isNaN(this.#marks[slot])) slot = (slot + 1) % size;
    return slot;
  }

  get(mark: number) {
    const slot = this.#slotOf(mark);
    return this.#marks[slot] === mark && this.#rows[slot] !== DELETED ? this.#rows[slot] : undefined;
  }

  set(mark: number, row: number) {
    const slot = this.#slotOf(mark);
    const isNew = this.#marks[slot] !== mark;
    this.#marks[slot] = mark;
    this.#rows[slot] = row;
    if (isNew && ++this.#taken > this.#marks.length * MAX_LOAD_FACTOR) this.#grow();
  }

  /** Deletes the entries that point to these rows. */
  drop(rows: ReadonlySet<number>) {
    this.#rows.forEach((row, slot) => {
      if (rows.has(row)) this.#rows[slot] = DELETED;
    });
  }

  #grow() {
    const [marks, rows] = [this.#marks, this.#rows];
    this.#marks = new Float64Array(Math.ceil(marks.length * 1.5)).fill(Number.NaN);
    this.#rows = new Int32Array(this.#marks.length);
    this.#taken = 0;
    marks.forEach((mark, slot) => {
      if (!Number.isNaN(mark) && rows[slot] !== DELETED) this.set(mark, rows[slot] as number);
    });
  }
}
