const FULLEST = 0.8;
const NONE = -1;

/**
 * Rows by a mark (see `removalMark`), in two typed arrays. A `Map` of a million ids would take several times the
 * memory, all of it for the garbage collector to walk.
 */
export class RowIndex {
  /** NaN is a free slot. */
  #marks = new Float64Array(16).fill(Number.NaN);
  #rows = new Int32Array(16);
  #taken = 0;

  /** The mark's slot, or the free one where it would go. */
  #slotOf(mark: number) {
    const size = this.#marks.length;
    let slot = (mark >>> 0) % size;
    while (this.#marks[slot] !== mark && !Number.isNaN(this.#marks[slot])) slot = (slot + 1) % size;
    return slot;
  }

  get(mark: number) {
    const slot = this.#slotOf(mark);
    return this.#marks[slot] === mark && this.#rows[slot] !== NONE ? this.#rows[slot] : undefined;
  }

  set(mark: number, row: number) {
    const slot = this.#slotOf(mark);
    const isNew = this.#marks[slot] !== mark;
    this.#marks[slot] = mark;
    this.#rows[slot] = row;
    if (isNew && ++this.#taken > this.#marks.length * FULLEST) this.#grow();
  }

  /** Forgets the marks that lead to these rows. */
  drop(rows: ReadonlySet<number>) {
    this.#rows.forEach((row, slot) => {
      if (rows.has(row)) this.#rows[slot] = NONE;
    });
  }

  #grow() {
    const [marks, rows] = [this.#marks, this.#rows];
    this.#marks = new Float64Array(Math.ceil(marks.length * 1.5)).fill(Number.NaN);
    this.#rows = new Int32Array(this.#marks.length);
    this.#taken = 0;
    marks.forEach((mark, slot) => {
      if (!Number.isNaN(mark) && rows[slot] !== NONE) this.set(mark, rows[slot] as number);
    });
  }
}
