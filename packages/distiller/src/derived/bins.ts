import { tally, type Value } from "@overrule/core";
import { type Binned, MAX_BINS } from "./tree.ts";

type Bins = Omit<Binned, "price">;

/** Equal-frequency (quantile) binning. */
export function binsByQuantile(numbers: Float64Array): Bins {
  const step = Math.max(1, Math.floor(numbers.length / (4 * MAX_BINS)));
  const sorted = numbers.filter((value, index) => index % step === 0 && Number.isFinite(value)).sort();
  const stride = Math.max(1, sorted.length / (MAX_BINS - 1));
  const edges: number[] = [];
  for (let at = stride - 1; at < sorted.length; at += stride) {
    const edge = sorted[Math.floor(at)] as number;
    if (edge !== edges.at(-1)) edges.push(edge);
  }
  const bins = new Uint8Array(numbers.length);
  for (let index = 0; index < numbers.length; index++) {
    const value = numbers[index] as number;
    if (!Number.isFinite(value)) continue;
    let low = 0;
    for (let high = edges.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((edges[middle] as number) < value) low = middle + 1;
      else high = middle;
    }
    bins[index] = low + 1;
  }
  return { bins, size: edges.length + 2, isOrdered: true };
}

/** Below zero, zero, and above it. */
export function binsBySign(numbers: Float64Array): Bins {
  const bins = new Uint8Array(numbers.length);
  for (let index = 0; index < numbers.length; index++) {
    const value = numbers[index] as number;
    if (Number.isFinite(value)) bins[index] = Math.abs(value) < 1e-9 ? 2 : 2 + Math.sign(value);
  }
  return { bins, size: 4, isOrdered: true };
}

/** A bin for each of the commonest values. */
export function binsByValue(values: readonly (Value | undefined)[]): Bins {
  const common = tally(values, (value) => value).slice(0, MAX_BINS);
  const codes = new Map<unknown, number>(common.map(([value], index) => [value, index + 1]));
  const bins = new Uint8Array(values.length);
  for (let index = 0; index < values.length; index++) bins[index] = codes.get(values[index]) ?? 0;
  return { bins, size: codes.size + 1, isOrdered: false };
}
