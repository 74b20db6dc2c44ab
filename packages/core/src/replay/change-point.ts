import { surprise } from "./significance.ts";

const MIN_SEGMENT_LENGTH = 3;
/** A p-value of about 1 in 4,000. It is strict because the test is repeated after every decision. */
const SIGNIFICANCE_BITS = 12;
const MIN_CLEAN_RUN = 5;
const MIN_WINDOW = 16;

/**
 * Finds the latest change point in a lesson's record (oldest first): the index from which it is mostly wrong after
 * being mostly right, or the reverse.
 */
export function findChangePoint(wasCorrect: readonly boolean[]) {
  // Search recent windows first, because over the whole record a change and a change back would cancel out.
  for (let span = MIN_WINDOW; ; span *= 2) {
    const start = Math.max(0, wasCorrect.length - span);
    const changePoint = changePointWithin(wasCorrect.slice(start));
    if (changePoint || start === 0) return changePoint && { ...changePoint, at: start + changePoint.at };
  }
}

function changePointWithin(wasCorrect: readonly boolean[]): { at: number; toCorrect: boolean } | undefined {
  const total = wasCorrect.filter(Boolean).length;
  let best: { at: number; toCorrect: boolean; bits: number } | undefined;
  let earlierCorrect = 0;
  for (let at = 1; at <= wasCorrect.length - MIN_SEGMENT_LENGTH; at++) {
    if (wasCorrect[at - 1]) earlierCorrect++;
    const toCorrect = wasCorrect[at] as boolean;
    if (toCorrect === wasCorrect[at - 1]) continue;
    const later = wasCorrect.length - at;
    const [earlierAlike, laterAlike] = toCorrect
      ? [earlierCorrect, total - earlierCorrect]
      : [at - earlierCorrect, later - total + earlierCorrect];
    if (earlierAlike * 2 >= at || laterAlike * 3 < later * 2) continue;
    const alike = earlierAlike + laterAlike;
    const bits = surprise(
      { for: laterAlike, against: later - laterAlike },
      { for: alike, against: wasCorrect.length - alike },
    );
    const isCleanRun =
      laterAlike === later && later >= MIN_CLEAN_RUN && at >= MIN_SEGMENT_LENGTH && earlierAlike * 10 <= at;
    if ((bits >= SIGNIFICANCE_BITS || isCleanRun) && bits > (best?.bits ?? 0)) best = { at, toCorrect, bits };
  }
  if (!best) return undefined;
  const next = changePointWithin(wasCorrect.slice(best.at));
  return next ? { ...next, at: best.at + next.at } : best;
}
