/** log2(n!), by Stirling's series. */
function log2Factorial(n: number) {
  if (n < 2) return 0;
  return (n * Math.log(n) - n + Math.log(2 * Math.PI * n) / 2 + 1 / (12 * n)) / Math.LN2;
}

export const log2Choose = (n: number, k: number) => log2Factorial(n) - log2Factorial(k) - log2Factorial(n - k);

/** How many of a set of decisions support something, and how many contradict it. */
export interface Split {
  for: number;
  against: number;
}

export const plus = (a: Split, b: Split) => ({ for: a.for + b.for, against: a.against + b.against });
const size = (split: Split) => split.for + split.against;

/**
 * One-sided Fisher's exact test of `part` against the rest of `whole`. Returns -log2 of an upper bound on the p-value.
 */
export function surprise(part: Split, whole: Split) {
  if (part.for * size(whole) <= whole.for * size(part)) return 0;
  const ways = log2Choose(whole.for, part.for) + log2Choose(whole.against, part.against);
  const restAgainst = whole.against - part.against;
  // The tail is bounded by a geometric series with this ratio.
  const ratio = ((whole.for - part.for) * part.against) / ((part.for + 1) * (restAgainst + 1));
  return Math.max(0, log2Choose(size(whole), size(part)) - ways + Math.log2(1 - ratio));
}

/** One-sided binomial test, which is a sign test by default. Returns -log2 of an upper bound on the p-value. */
export function binomialTestBits(split: Split, chance = 0.5) {
  if (split.for <= chance * size(split)) return 0;
  const ratio = (split.against * chance) / ((split.for + 1) * (1 - chance));
  const oneWay = split.for * Math.log2(chance) + split.against * Math.log2(1 - chance);
  return Math.max(0, -oneWay - log2Choose(size(split), split.for) + Math.log2(1 - ratio));
}
