import { type Condition, log2Choose, type Rows, type Split } from "@overrule/core";
import type { Feature } from "./features.ts";

/** For each row, what advising it would gain (above zero) or lose. */
export type Weights = Float32Array;

/** A condition, with the weight for and against of the rows that it keeps. */
type Cut = Split & { condition: Condition };

const MAX_CHOICES = 30;

/** For each measure, the condition on the feature that it rates highest. */
export function bestCuts(
  feature: Feature,
  rows: Rows,
  weights: Weights,
  measures: readonly ((pro: number, con: number) => number)[],
): Cut[] {
  const { bins, size, bound, among, fact } = feature;
  // The weight for each bin, then the weight against each.
  const totals = new Float64Array(2 * size);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as number;
    const weight = weights[row] as number;
    const place = (bins[row] as number) + size * +(weight < 0);
    totals[place] = (totals[place] as number) + Math.abs(weight);
  }
  const pro = (bin: number) => totals[bin] as number;
  const con = (bin: number) => totals[size + bin] as number;
  const used: number[] = [];
  for (let bin = 1; bin < size; bin++) if (pro(bin) + con(bin) > 0) used.push(bin);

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
  /** Offers each prefix of `order` that ends at a boundary point: a positive bin, followed by a negative one. */
  function offerPrefixes(order: number[], surcharge: (count: number) => number, make: (count: number) => Condition) {
    let [sumPro, sumCon] = [0, 0];
    order.forEach((bin, index) => {
      sumPro += pro(bin);
      sumCon += con(bin);
      const next = order[index + 1];
      if (next !== undefined && pro(bin) > 0 && con(next) > 0)
        offer(sumPro, sumCon, surcharge(index + 1), () => make(index + 1));
    });
    return [sumPro, sumCon] as const;
  }

  let present: readonly [number, number] = [0, 0];
  if (bound) {
    const downward = used.toReversed();
    present = offerPrefixes(
      used,
      () => 0,
      (count) => bound(used[count - 1] as number, "below"),
    );
    offerPrefixes(
      downward,
      () => 0,
      (count) => bound(downward[count - 1] as number, "above"),
    );
  } else if (among) {
    // As in CART, the best subset is a prefix of the choices sorted by precision, which is smoothed for rare ones.
    const rate = (bin: number) => pro(bin) / (pro(bin) + con(bin) + 0.5);
    const order = used.toSorted((a, b) => rate(b) - rate(a));
    const surcharge = (count: number) =>
      count > MAX_CHOICES ? Infinity : log2Choose(size - 1, count) - Math.log2(size - 1);
    present = offerPrefixes(order, surcharge, (count) => among(order.slice(0, count)));
  }
  if (pro(0) > 0 && present[1] > 0) offer(pro(0), con(0), 0, () => ({ fact, op: "missing" }));
  if (con(0) > 0 && present[0] > 0) offer(...present, 0, () => ({ fact, op: "present" }));

  return best.flatMap(({ cut }) => (cut ? { for: cut.for, against: cut.against, condition: cut.make() } : []));
}
