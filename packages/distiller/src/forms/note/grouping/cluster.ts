import { dot, type Position, rescale, type VectorModel } from "@overrule/language/reading";

/** The sum of some texts' unit vectors. The dot product of two sums gives the mean similarity of all their pairs. */
export interface Sum {
  terms: Map<string, number>;
  /** Undefined unless every text has an embedding. */
  vector: Float32Array | undefined;
  count: number;
}

/** A message that stands for its cluster when opposites are looked for. */
export interface Example {
  position(): Position;
  vector: Float32Array | undefined;
}

export interface Cluster<Member> {
  members: Member[];
  subject: Sum;
  request: Sum;
  examples: Example[];
  /** The note that these messages are evidence of already. Two such clusters never merge. */
  note: string | undefined;
  /** Whether it has yet to be compared with the others. */
  isFresh: boolean;
}

const MAX_EXAMPLES = 6;

/** A similar request and shared words support a similar meaning, but cannot replace it. */
const BY_MEANING = { words: 0.3, request: 0.25, leastMeaning: 0.4, threshold: 0.68 };
const BY_WORDS = { request: 0.25, threshold: 0.3 };

function meanOfWords(a: Sum, b: Sum) {
  const [fewer, more] = a.terms.size < b.terms.size ? [a.terms, b.terms] : [b.terms, a.terms];
  let sum = 0;
  for (const [term, weight] of fewer) sum += weight * (more.get(term) ?? 0);
  return sum && sum / (a.count * b.count);
}

function meanOfMeanings(a: Sum, b: Sum, model: VectorModel | undefined) {
  return model && a.vector && b.vector ? rescale(dot(a.vector, b.vector) / (a.count * b.count), model) : undefined;
}

/** How alike two clusters' messages are on average (average linkage). From 1, they mean the same. */
export function affinity(a: Cluster<unknown>, b: Cluster<unknown>, model: VectorModel | undefined) {
  const meaning = meanOfMeanings(a.subject, b.subject, model);
  if (meaning !== undefined && meaning < BY_MEANING.leastMeaning) return 0;
  const words = meanOfWords(a.subject, b.subject);
  if (meaning === undefined && words === 0) return 0;
  const request = Math.min(1, meanOfMeanings(a.request, b.request, model) ?? meanOfWords(a.request, b.request));
  return meaning === undefined
    ? (words + BY_WORDS.request * Math.min(request, 2 * words)) / BY_WORDS.threshold
    : (meaning + BY_MEANING.words * words + BY_MEANING.request * request) / BY_MEANING.threshold;
}

function add(into: Sum, from: Sum) {
  if (from.count === 0) return;
  for (const [term, weight] of from.terms) into.terms.set(term, (into.terms.get(term) ?? 0) + weight);
  const [own, other] = [into.vector, from.vector];
  // A new array, since a single message's vector belongs to the caller.
  into.vector = into.count === 0 ? other : own && other && own.map((value, at) => value + (other[at] as number));
  into.count += from.count;
}

export function absorb<Member>(into: Cluster<Member>, from: Cluster<Member>) {
  for (const member of from.members) into.members.push(member);
  add(into.subject, from.subject);
  add(into.request, from.request);
  // A note's own examples stay first.
  const examples = from.note ? [...from.examples, ...into.examples] : [...into.examples, ...from.examples];
  into.examples = examples.slice(0, MAX_EXAMPLES);
  into.note ??= from.note;
}
