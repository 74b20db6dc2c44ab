import { amountIn } from "../kind/amounts.ts";

const MOST_NUMBERS = 8;
const NUMBER = /(?<![\d#])\d(?:[\d.,]*\d)?(?: ?%)?/g;

const cache = new WeakMap<object, readonly number[]>();

/** The numbers that a decision's reason writes in digits. "15%" is 0.15, and "2,000" is both 2000 and 2. */
export function numbersIn(about: { reason: string | null }): readonly number[] {
  if (about.reason === null) return [];
  let numbers = cache.get(about);
  if (!numbers) {
    const amounts = (about.reason.normalize("NFKC").match(NUMBER) ?? []).slice(0, MOST_NUMBERS).map(amountIn);
    numbers = [...new Set(amounts.flatMap((amount) => [amount?.point ?? [], amount?.comma ?? []].flat()))];
    cache.set(about, numbers);
  }
  return numbers;
}
