/**
 * Tells which rows of a file were imported before, when rows have no ids. Rows are compared by a key of their values.
 * Equal rows may be one decision that was exported twice, or two decisions that are alike. What tells them apart is
 * whether the file repeats an earlier import as a whole, and how often rows are equal by chance.
 */

/**
 * The keys of rows that were stored together, in order: a small file, or one request of a large
 * file.
 */
export type Batch = readonly string[];

export interface Overlap {
  /** The indexes of the rows that are stored already. */
  stored: Set<number>;
  /** The indexes of rows that equal stored ones, where nothing shows whether they are the same decisions. */
  unclear: number[];
}

/** A match with a lower probability of arising by chance is treated as certain. */
const SIGNIFICANCE_LEVEL = 0.001;
/** Two files that share this much may be one file, edited or sorted another way. */
export const NEARLY_ALL = 0.9;
/** A few rows at the start of a file can equal an earlier few by chance. */
const FEW_ROWS = 5;

export function tally(keys: Iterable<string>) {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** By the Chernoff bound on a Poisson count. */
export const isBeyondChance = (found: number, expected: number) =>
  found > 2 * expected && found * (1 + Math.log(expected / found)) - expected < Math.log(SIGNIFICANCE_LEVEL);

/** Decrements a key's count. Returns false if it was already zero. */
export function take(counts: Map<string, number>, key = "") {
  const count = counts.get(key) ?? 0;
  if (count > 0) counts.set(key, count - 1);
  return count > 0;
}

export function findOverlap(keys: readonly string[], batches: readonly Batch[]): Overlap {
  const { from, to, others } = matchEnds(keys, batches);
  const stored = new Set([...keys.keys()].filter((index) => index < from || index >= to));
  const hasMatchedEnds = stored.size > 0;
  const rest = () => [...keys.keys()].filter((index) => !stored.has(index));
  const equalTo = (some: readonly Batch[], indexes = rest()) => {
    const counts = tally(some.flat());
    return indexes.filter((index) => take(counts, keys[index]));
  };
  if (equalTo(others).length === 0) return { stored, unclear: [] };
  if (hasMatchedEnds && stored.size < FEW_ROWS)
    return { stored: new Set(), unclear: equalTo(batches, [...keys.keys()]) };

  const chance = Math.max(chanceOfEqualRow(keys), chanceOfEqualRow(others.flat()));
  const isProof = (rows: number) => chance ** rows < SIGNIFICANCE_LEVEL;

  // An export in another order holds earlier batches whole, with their rows scattered.
  const counts = tally(keys.slice(from, to));
  const sharedBy = (batch: Batch) =>
    [...tally(batch)].reduce((sum, [key, count]) => sum + Math.min(count, counts.get(key) ?? 0), 0);
  const whole = new Set(others.filter((batch) => sharedBy(batch) === batch.length));
  const scattered = equalTo([...whole]);
  const isReordered = isProof(scattered.length) || (hasMatchedEnds && scattered.length === to - from);
  if (isReordered) for (const index of scattered) stored.add(index);
  const partial = others.filter((batch) => !(isReordered && whole.has(batch)));

  const [left, shared] = [rest(), equalTo(partial)];
  // A shorter export, or one of an overlapping period, starts or ends with all the rows that it shares.
  const isAtAnEnd = [left.slice(0, shared.length), left.slice(-shared.length)].some((end) =>
    end.every((index, at) => index === shared[at]),
  );
  if (isAtAnEnd && isProof(shared.length) && (chance < 0.2 || shared.length === left.length))
    return { stored: new Set([...stored, ...shared]), unclear: [] };

  const areAlikeByChance =
    shared.length <= 2 * chance * left.length + 1 &&
    !(isAtAnEnd && !hasMatchedEnds) &&
    (hasMatchedEnds || shared.length < NEARLY_ALL * left.length) &&
    partial.every((batch) => sharedBy(batch) < Math.min(NEARLY_ALL * batch.length, Math.max(2, batch.length - 1))) &&
    !continuesABatch(keys.slice(from, to), partial);
  return { stored, unclear: areAlikeByChance ? [] : shared };
}

/**
 * The same file, or a longer export, starts or ends with earlier batches, row for row. Returns the range of rows that is
 * left between them, and the batches that were not found.
 */
function matchEnds(keys: readonly string[], batches: readonly Batch[]) {
  const present = new Set(keys);
  const others = new Set(
    batches.filter((batch) => batch.some((key) => present.has(key))).sort((a, b) => b.length - a.length),
  );
  let [from, to] = [0, keys.length];
  const isAt = (batch: Batch, start: number) =>
    batch.every((key, at) => key === keys[start + at]) ||
    batch.every((key, at) => key === keys[start + batch.length - 1 - at]);
  for (let before = -1; before !== others.size; ) {
    before = others.size;
    for (const batch of others) {
      if (batch.length > to - from) continue;
      if (isAt(batch, from)) from += batch.length;
      else if (isAt(batch, to - batch.length)) to -= batch.length;
      else continue;
      others.delete(batch);
      break;
    }
  }
  return { from, to, others: [...others] };
}

/**
 * The Good-Turing estimate: the chance that a row is new is the share of rows that occur once.
 * Smoothed for small files.
 */
export function chanceOfEqualRow(keys: readonly string[]) {
  const once = [...tally(keys).values()].filter((count) => count === 1).length;
  return (keys.length - once + 1) / (keys.length + 2);
}

/** Whether the file starts as a batch ends, or ends as one starts, for longer than chance explains. */
function continuesABatch(keys: readonly string[], batches: readonly Batch[]) {
  const counts = tally(keys);
  // A row that repeats the one above it proves nothing, since files are often sorted.
  const likelihood = (run: Batch) =>
    run.reduce(
      (product, key, at) => (key === run[at - 1] ? product : (product * (counts.get(key) ?? 0)) / keys.length),
      1,
    );
  return batches.some((batch) => {
    for (let length = Math.min(batch.length, keys.length); length > 1; length--)
      for (const [inBatch, inFile] of [
        [batch.length - length, 0],
        [0, keys.length - length],
      ] as const) {
        let at = 0;
        while (at < length && batch[inBatch + at] === keys[inFile + at]) at++;
        if (at === length && likelihood(batch.slice(inBatch, inBatch + length)) < SIGNIFICANCE_LEVEL) return true;
      }
    return false;
  });
}
