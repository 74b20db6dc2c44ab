import { dot } from "@overrule/language/reading";
import type { Cluster } from "./cluster.ts";

type Visit = (a: number, b: number) => void;

const TREES = 8;
const LEAF_SIZE = 24;
/** Each cluster is compared with this many others that have the same word, for each of its weightiest words. */
const PER_TERM = 12;
const TERMS = 4;
/** About what the approximate search costs for each cluster, in comparisons. */
const SEARCH_COST = 250;

/** A seeded generator (xorshift), so that the same messages always give the same groups. */
function randomFrom(seed: number) {
  let state = seed;
  return (below: number) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % below;
  };
}

/** The pairs that share a leaf in a forest of random projection trees. Each split is at the median, so depth is log n. */
function pairsByMeaning(clusters: readonly Cluster<unknown>[], seed: number, visit: Visit) {
  const random = randomFrom(seed);
  const sumAt = (index: number) => (clusters[index] as Cluster<unknown>).subject;
  const vectorAt = (index: number) => sumAt(index).vector as Float32Array;
  const heights = new Float32Array(clusters.length);

  function split(indices: Int32Array) {
    if (indices.length <= LEAF_SIZE) {
      for (let a = 0; a < indices.length; a++)
        for (let b = 0; b < a; b++) visit(indices[a] as number, indices[b] as number);
      return;
    }
    const [from, to] = [0, 1].map(() => indices[random(indices.length)]) as [number, number];
    const [end, scale] = [vectorAt(to), sumAt(from).count / sumAt(to).count];
    const direction = vectorAt(from).map((value, at) => value - scale * (end[at] as number));
    for (const index of indices) heights[index] = dot(vectorAt(index), direction) / sumAt(index).count;
    indices.sort((a, b) => (heights[a] as number) - (heights[b] as number));
    split(indices.subarray(0, indices.length >> 1));
    split(indices.subarray(indices.length >> 1));
  }

  const embedded = Int32Array.from(clusters.keys()).filter((index) => sumAt(index).vector !== undefined);
  for (let tree = 0; tree < TREES; tree++) split(embedded);
}

/** The pairs that share a weighty word, found through an inverted index. */
function pairsByWords(clusters: readonly Cluster<unknown>[], visit: Visit) {
  const postings = new Map<string, number[]>();
  for (const [index, { subject }] of clusters.entries()) {
    if (subject.vector) continue;
    const weightiest = [...subject.terms].sort((a, b) => b[1] - a[1]).slice(0, TERMS);
    for (const [term] of weightiest) {
      const others = postings.get(term) ?? [];
      for (const other of others.slice(-PER_TERM)) visit(index, other);
      postings.set(term, others);
      others.push(index);
    }
  }
}

/**
 * Visits the pairs of clusters that are worth comparing, some of them twice. While few clusters are fresh, that is every
 * pair with a fresh one. Beyond that it is an approximate nearest-neighbour search, which costs n log n.
 */
export function visitNeighbours(clusters: readonly Cluster<unknown>[], round: number, visit: Visit) {
  const isFresh = (index: number) => (clusters[index] as Cluster<unknown>).isFresh;
  const fresh = [...clusters.keys()].filter(isFresh);
  if (fresh.length <= SEARCH_COST) {
    for (const a of fresh) for (let b = 0; b < clusters.length; b++) if (b < a || !isFresh(b)) visit(a, b);
    return;
  }
  const visitFresh: Visit = (a, b) => (isFresh(a) || isFresh(b)) && visit(a, b);
  pairsByMeaning(clusters, 0x9e3779b9 + round, visitFresh);
  pairsByWords(clusters, visitFresh);
}
