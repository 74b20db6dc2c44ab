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
export function findTurn(rights: readonly boolean[]) {
  // The newest first: over a whole record, a change and a change back would cancel out.
  for (let span = SHORTEST_SPAN; ; span *= 2) {
    const start = Math.max(0, rights.length - span);
    const turn = turnWithin(rights.slice(start));
    if (turn || start === 0) return turn && { ...turn, at: start + turn.at };
  }
}

function turnWithin(rights: readonly boolean[]): { at: number; toRight: boolean } | undefined {
  const total = rights.filter(Boolean).length;
  let best: { at: number; toRight: boolean; bits: number } | undefined;
  let earlierRight = 0;
  for (let at = 1; at <= rights.length - FEWEST; at++) {
    if (rights[at - 1]) earlierRight++;
    const toRight = rights[at] as boolean;
    if (toRight === rights[at - 1]) continue;
    const later = rights.length - at;
    const [earlierAlike, laterAlike] = toRight
      ? [earlierRight, total - earlierRight]
      : [at - earlierRight, later - total + earlierRight];
    if (earlierAlike * 2 >= at || laterAlike * 3 < later * 2) continue;
    const alike = earlierAlike + laterAlike;
    const bits = surprise(
      { for: laterAlike, against: later - laterAlike },
      { for: alike, against: rights.length - alike },
    );
    const isCleanRun = laterAlike === later && later >= CONVINCING_RUN && at >= FEWEST && earlierAlike * 10 <= at;
    if ((bits >= CONVINCING_BITS || isCleanRun) && bits > (best?.bits ?? 0)) best = { at, toRight, bits };
  }
  if (!best) return undefined;
  const next = turnWithin(rights.slice(best.at));
  return next ? { ...next, at: best.at + next.at } : best;
}
