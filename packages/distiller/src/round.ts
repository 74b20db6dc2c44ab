/** The roundest number from `low` to `high`: the one on the coarsest of the grids …, 10, 5, 1, 0.5, … */
export function roundestBetween(low: number, high: number) {
  if (low <= 0 && high >= 0) return 0;
  const middle = (low + high) / 2;
  for (let power = Math.ceil(Math.log10(Math.abs(middle))); power >= -10; power--) {
    for (const step of [10 ** power, 10 ** power / 2]) {
      const nearest = Number((Math.round(middle / step) * step).toPrecision(15));
      if (nearest >= low && nearest <= high) return nearest;
    }
  }
  return low;
}

/** A round bound a little beyond the highest stakes in the evidence: between 1.25 and 2 times as much. */
export const reachBeyond = (highest: number) => (highest > 0 ? roundestBetween(highest * 1.25, highest * 2) : 0);
