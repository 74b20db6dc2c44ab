import type { Sample } from "./sample.ts";

const MAX_SPLITS = 24;
const MIN_ROWS = 4;
/** The full search combines conditions and uses all rows, so a split that narrowly fails here may succeed there. */
const SLACK_BITS = 3;
export const MAX_BINS = 64;

/** A fact's sampled values, sorted into at most `MAX_BINS` bins. Bin 0 is missing. */
export interface Binned {
  bins: Uint8Array;
  size: number;
  isOrdered: boolean;
  /** In bits. */
  price: number;
}

/** n·log2(n), for the entropy of counts. */
const entropyTerms = (most: number) => Float64Array.from({ length: most + 1 }, (_, n) => n && n * Math.log2(n));

function splitFinder({ classes, classCount }: Sample) {
  const terms = entropyTerms(classes.length);
  const counts = new Int32Array((MAX_BINS + 1) * classCount);
  const sizes = new Int32Array(MAX_BINS + 1);
  const side = new Int32Array(classCount);

  /** The range of bins that, set apart from the other rows, leaves the least entropy in bits. */
  return function bestSplit({ bins, size, isOrdered }: Binned, node: Uint16Array, totals: Int32Array) {
    counts.fill(0, 0, size * classCount);
    sizes.fill(0, 0, size);
    for (let index = 0; index < node.length; index++) {
      const at = node[index] as number;
      const bin = bins[at] as number;
      (counts[bin * classCount + (classes[at] as number)] as number)++;
      (sizes[bin] as number)++;
    }
    const best = { entropy: Infinity, from: 0, to: 0 };
    function scan(start: number, end: number, step: number) {
      side.fill(0);
      let taken = 0;
      for (let bin = start; bin !== end; bin += step) {
        if (sizes[bin] === 0) continue;
        taken += sizes[bin] as number;
        let entropy = (terms[taken] as number) + (terms[node.length - taken] as number);
        for (let label = 0; label < classCount; label++) {
          const count = (side[label] as number) + (counts[bin * classCount + label] as number);
          side[label] = count;
          entropy -= (terms[count] as number) + (terms[(totals[label] as number) - count] as number);
        }
        if (entropy < best.entropy)
          Object.assign(best, { entropy, from: Math.min(start, bin), to: Math.max(start, bin) });
      }
    }
    if (!isOrdered) for (let bin = 1; bin < size; bin++) scan(bin, bin + 1, 1);
    else scan(1, size, 1);
    // With no missing values, scanning from the top would give the same splits again.
    if (isOrdered && sizes[0] !== 0) scan(size - 1, 0, -1);
    return best;
  };
}

/**
 * Grows a small decision tree on the sample, and returns every candidate's score at each of its nodes: its information
 * gain less its price, in bits. A fact that matters only among some cases, or once a stronger rule's cases are set
 * aside, scores well at a node that holds just those.
 */
export function scoresInTree(sample: Sample, candidates: readonly Binned[]): Float64Array[] {
  const { classes, classCount } = sample;
  const terms = entropyTerms(classes.length);
  const bestSplit = splitFinder(sample);
  const nodes = [Uint16Array.from(classes.keys())];
  const scored: Float64Array[] = [];
  while (scored.length < MAX_SPLITS) {
    const node = nodes.sort((a, b) => a.length - b.length).pop();
    if (!node || node.length < MIN_ROWS) break;
    const totals = new Int32Array(classCount);
    for (const at of node) (totals[classes[at] as number] as number)++;
    const entropy = totals.reduce((sum, count) => sum - (terms[count] as number), terms[node.length] as number);
    if (entropy === 0) continue;

    const splits = candidates.map((candidate) => bestSplit(candidate, node, totals));
    const scores = Float64Array.from(candidates, ({ price }, index) => entropy - (splits[index]?.entropy ?? 0) - price);
    scored.push(scores);
    const best = scores.reduce((leader, score, index) => (score > (scores[leader] as number) ? index : leader), 0);
    const [candidate, split] = [candidates[best], splits[best]];
    if (!candidate || !split || (scores[best] as number) < -SLACK_BITS) continue;
    const isInside = (at: number) => {
      const bin = candidate.bins[at] as number;
      return bin >= split.from && bin <= split.to;
    };
    const inside = node.filter(isInside);
    if (inside.length < node.length)
      nodes.push(
        inside,
        node.filter((at) => !isInside(at)),
      );
  }
  return scored;
}
