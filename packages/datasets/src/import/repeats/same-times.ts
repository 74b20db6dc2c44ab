/**
 * Tells which earlier imports a file with times of day repeats. An equal row at an equal time is no proof by itself:
 * a batch job stamps hundreds of rows with one time, and two busy teams decide alike in the same minute.
 */
import { grouped } from "@overrule/core";
import { isBeyondChance, NEARLY_ALL, take, tally } from "./overlap.ts";
import { hasTimeOfDay, type Row } from "./stored-rows.ts";

const isDated = ({ at, content }: Row) => at !== undefined && content !== undefined;

/** The batches whose rows are the same decisions as the file's equal ones. */
export function repeatedByTime(rows: readonly Row[], batches: readonly (readonly Row[])[]) {
  const contents = new Set(rows.map(({ content }) => content));
  const touched = batches.filter((batch) => batch.some(hasTimeOfDay) && batch.some((row) => contents.has(row.content)));
  if (touched.length === 0) return new Set<readonly Row[]>();

  const byTime = grouped(rows.filter(isDated), ({ at = 0 }) => at);
  const times = Float64Array.from(byTime.keys()).sort();
  const outlines = tally(rows.map(({ outline }) => outline));
  // A large import is stored in several batches, which may share a time.
  const contentsOf = (some: readonly Row[]) => String(some.map(({ content }) => content).sort());
  const whole = new Set<number>();
  for (const [at, theirs] of grouped(touched.flat().filter(isDated), ({ at = 0 }) => at)) {
    const ours = byTime.get(at);
    if (ours?.length === theirs.length && contentsOf(ours) === contentsOf(theirs)) whole.add(at);
  }

  function isRepeated(batch: readonly Row[]) {
    let [equal, expected, agreeing, inPeriod] = [0, 0, 0, 0];
    let [first, last] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    for (const [at, theirs] of grouped(batch.filter(isDated), ({ at = 0 }) => at)) {
      [first, last] = [Math.min(first, at), Math.max(last, at)];
      if (at >= (times[0] ?? 0) && at <= (times.at(-1) ?? 0)) inPeriod++;
      const ours = byTime.get(at);
      if (whole.has(at)) agreeing++;
      // A time with far more rows than the batch is slow to compare, and shows little.
      if (!ours || ours.length > 2 * batch.length) continue;
      const counts = tally(ours.map(({ content = "" }) => content));
      const twins = 1 - counts.size / ours.length;
      const found = theirs.filter(({ content }) => take(counts, content)).length;
      equal += found;
      if (!whole.has(at) && found === ours.length && found === theirs.length) agreeing++;
      // What would be equal if the file's rows were dealt out to its times at random.
      for (const { outline } of theirs)
        expected += Math.min(1, Math.max(twins, (ours.length * (outlines.get(outline) ?? 0)) / rows.length));
    }
    const shorterPeriod = Math.min(inPeriod, countBelow(times, last + 1) - countBelow(times, first));
    const hasSamePeriod = agreeing > 0 && agreeing >= NEARLY_ALL * shorterPeriod;
    return hasSamePeriod || equal > 10 * expected || isBeyondChance(equal, expected);
  }
  return new Set(touched.filter(isRepeated));
}

function countBelow(sorted: Float64Array, limit: number) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
