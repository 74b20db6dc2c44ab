import type { Attempts } from "@overrule/client";

/** 95% of a normal distribution lies within this many standard deviations. */
const Z = 1.959964;

/** A share, and how far Wilson's score interval reaches below and above it. */
function wilson({ attempts, accepted }: Attempts) {
  const share = accepted / attempts;
  const centre = (accepted + Z ** 2 / 2) / (attempts + Z ** 2);
  const half = (Z * Math.sqrt(attempts * share * (1 - share) + Z ** 2 / 4)) / (attempts + Z ** 2);
  return { share, below: share - (centre - half), above: centre + half - share };
}

/**
 * The difference of two proportions, with Newcombe's hybrid score interval, which stays accurate
 * for small samples and near 0 or 1.
 */
export function differenceOf(first: Attempts, second: Attempts) {
  const [a, b] = [wilson(first), wilson(second)];
  const difference = a.share - b.share;
  return {
    difference,
    low: difference - Math.hypot(a.below, b.above),
    high: difference + Math.hypot(a.above, b.below),
  };
}
