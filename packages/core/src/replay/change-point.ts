import { surprise } from "./chance.ts";

const FEWEST = 3;
/** About one chance in 4,000, since the question is asked again after every decision. */
const CONVINCING_BITS = 12;
const CONVINCING_RUN = 5;
const SHORTEST_SPAN = 16;

/**
 * Where people changed their mind: the place in a lesson's record, oldest first, from which it is mostly wrong after
 * being mostly right, or the other way round. Of several such places, the latest.
 */
export function findChangePoint(wasCorrect: readonly boolean[]) {
  // The newest first: over a whole record, a change and a change back would cancel out.
  for (let span = SHORTEST_SPAN; ; span *= 2) {
    const start = Math.max(0, wasCorrect.length - span);
    const changePoint = changePointWithin(wasCorrect.slice(start));
    if (changePoint || start === 0) return changePoint && { ...changePoint, at: start + changePoint.at };
  }
}

function changePointWithin(wasCorrect: readonly boolean[]): { at: number; toCorrect: boolean } | undefined {
  const total = wasCorrect.filter(Boolean).length;
  let best: { at: number; toCorrect: boolean; bits: number } | undefined;
  let earlierCorrect = 0;
  for (let at = 1; at <= wasCorrect.length - FEWEST; at++) {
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
    const isCleanRun = laterAlike === later && later >= CONVINCING_RUN && at >= FEWEST && earlierAlike * 10 <= at;
    if ((bits >= CONVINCING_BITS || isCleanRun) && bits > (best?.bits ?? 0)) best = { at, toCorrect, bits };
  }
  if (!best) return undefined;
  const next = changePointWithin(wasCorrect.slice(best.at));
  return next ? { ...next, at: best.at + next.at } : best;
}
