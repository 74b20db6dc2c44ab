import { type Condition, log2Choose, type Rows, type Split } from "@overrule/core";
import type { Feature } from "./features.ts";

/** For each row, what advising it would gain (above zero) or lose. */
export type Weights = Float32Array;

/** A condition, with the weight for and against of the rows that it keeps. */
export type Cut = Split & { condition: Condition };

const MOST_CHOICES = 30;

/** For each measure, the condition on the feature that it rates highest. */
export function bestCuts(
  feature: Feature,
  rows: Rows,
  weights: Weights,
  measures: readonly ((pro: number, con: number) => number)[],
): Cut[] {
  const { bins, size, bound, among, fact } = feature;
  const [pro, con] = [new Float64Array(size), new Float64Array(size)];
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as number;
    const [weight, bin] = [weights[row] as number, bins[row] as number];
    if (weight > 0) pro[bin] = (pro[bin] as number) + weight;
    else con[bin] = (con[bin] as number) - weight;
  }
  const at = (totals: Float64Array, bin: number) => totals[bin] as number;
  const used: number[] = [];
  for (let bin = 1; bin < size; bin++) if (at(pro, bin) + at(con, bin) > 0) used.push(bin);

  const best = measures.map(() => ({
    rating: -Infinity,
    cut: undefined as (Split & { make(): Condition }) | undefined,
  }));
  function offer(sumPro: number, sumCon: number, surcharge: number, make: () => Condition) {
    best.forEach((held, index) => {
      const rating = (measures[index]?.(sumPro, sumCon) ?? 0) - surcharge;
      if (rating > held.rating) Object.assign(held, { rating, cut: { for: sumPro, against: sumCon, make } });
    });
  }
  /** Offers each run of bins from the start of `order` that ends where going on would first cost something. */
  function offerRuns(order: number[], surcharge: (count: number) => number, make: (count: number) => Condition) {
    let [sumPro, sumCon] = [0, 0];
    order.forEach((bin, index) => {
      sumPro += at(pro, bin);
      sumCon += at(con, bin);
      const next = order[index + 1];
      if (next !== undefined && at(pro, bin) > 0 && at(con, next) > 0)
        offer(sumPro, sumCon, surcharge(index + 1), () => make(index + 1));
    });
    return [sumPro, sumCon] as const;
  }

  let present: readonly [number, number] = [0, 0];
  if (bound) {
    const downward = used.toReversed();
    present = offerRuns(
      used,
      () => 0,
      (count) => bound(used[count - 1] as number, "below"),
    );
    offerRuns(
      downward,
      () => 0,
      (count) => bound(downward[count - 1] as number, "above"),
    );
  } else if (among) {
    // The best subset of choices is a run of them in the order of how well they do, with a little doubt for rare ones.
    const rate = (bin: number) => at(pro, bin) / (at(pro, bin) + at(con, bin) + 0.5);
    const order = used.toSorted((a, b) => rate(b) - rate(a));
    const surcharge = (count: number) =>
      count > MOST_CHOICES ? Infinity : log2Choose(size - 1, count) - Math.log2(size - 1);
    present = offerRuns(order, surcharge, (count) => among(order.slice(0, count)));
  }
  if (at(pro, 0) > 0 && present[1] > 0) offer(at(pro, 0), at(con, 0), 0, () => ({ fact, op: "missing" }));
  if (at(con, 0) > 0 && present[0] > 0) offer(...present, 0, () => ({ fact, op: "present" }));

  return best.flatMap(({ cut }) => (cut ? { for: cut.for, against: cut.against, condition: cut.make() } : []));
}
