import type { KindSpec } from "../kind/spec.ts";
import { numbersInReason } from "./mentions.ts";

interface Reasons {
  kind: KindSpec;
  about(row: number): { reason: string | null };
}

const cache = new WeakMap<object, readonly number[]>();

/** The numbers that a past decision's reason states. A search asks again with every condition, so they are kept. */
export function numbersIn(history: Reasons, row: number): readonly number[] {
  const about = history.about(row);
  if (about.reason === null) return [];
  const numbers = cache.get(about) ?? numbersInReason(history.kind, about.reason);
  cache.set(about, numbers);
  return numbers;
}
