/** Row numbers of a history, ascending. */
export type Rows = Int32Array;

/** The first `count` items of a scratch array. It copies them if a view would keep much unused memory alive. */
export const firstOf = (rows: Int32Array, count: number) =>
  count * 2 < rows.length ? rows.slice(0, count) : rows.subarray(0, count);

export function keep(rows: Rows, wanted: (row: number) => boolean): Rows {
  const kept = new Int32Array(rows.length);
  let count = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as number;
    if (wanted(row)) kept[count++] = row;
  }
  return firstOf(kept, count);
}

export function union(a: Rows, b: Rows): Rows {
  if (b.length === 0) return a;
  const both = new Int32Array(a.length + b.length);
  both.set(a);
  both.set(b, a.length);
  let previous = -1;
  return keep(both.sort(), (row) => {
    const isNew = row !== previous;
    previous = row;
    return isNew;
  });
}
