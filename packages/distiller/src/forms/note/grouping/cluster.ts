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
  /** It has a message that was taught on purpose, and is evidence of no note yet. */
  isTaught: boolean;
  /** Whether it has yet to be compared with the others. */
  isFresh: boolean;
  /** How alike it is to the other clusters on average. See `measureBackground`. */
  background: number;
}

const MAX_EXAMPLES = 6;

/** A similar request and shared words support a similar meaning, but cannot replace it. */
const BY_MEANING = { words: 0.3, request: 0.25, leastMeaning: 0.4, threshold: 0.68, aboveBackground: 0.58 };
/**
 * A few clusters, or many that are all alike, may be one instruction and no background. So the mean counts this many
 * unrelated clusters too, and has a ceiling.
 */
const BACKGROUND = { unrelated: 8, most: 0.4 };
/**
 * "Send leaks to facilities" and "send lost badges to security" share a frame. Once each has been said twice, they are
 * seen to be far less like each other than like their own repeats, so a merge needs this share of that likeness.
 */
const COHESION = { share: 0.6, most: 1.2 };
const PARAPHRASE = { meaning: 0.9, words: 0.4 };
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

/** The mean similarity of a sum's own texts to each other. Copies count for no more than close paraphrases do. */
function cohesion({ vector, count }: Sum, model: VectorModel | undefined) {
  if (!model || !vector || count < 2) return 0;
  return Math.min(COHESION.most, rescale((dot(vector, vector) - count) / (count * (count - 1)), model));
}

/** Each sum's mean similarity to the others, in linear time. */
function similaritiesToRest(sums: readonly Sum[], model: VectorModel) {
  const embedded = sums.filter(({ vector }) => vector);
  const total = new Float32Array(embedded[0]?.vector?.length ?? 0);
  for (const { vector = total, count } of embedded)
    for (let at = 0; at < total.length; at++) (total[at] as number) += (vector[at] as number) / count;
  const others = embedded.length - 1;
  return sums.map(({ vector, count }) => {
    if (!vector || others < 1) return 0;
    const mean = (dot(vector, total) / count - dot(vector, vector) / count ** 2) / others;
    return (rescale(mean, model) * others) / (others + BACKGROUND.unrelated);
  });
}

/**
 * Whatever recruiters say about "the candidate's interview" looks alike to a model. Such messages are close to many
 * clusters, so they have to be closer still to join one.
 */
export function measureBackground(clusters: readonly Cluster<unknown>[], model: VectorModel) {
  const [subjects, requests] = (["subject", "request"] as const).map((part) =>
    similaritiesToRest(
      clusters.map((cluster) => cluster[part]),
      model,
    ),
  );
  for (const [at, cluster] of clusters.entries())
    cluster.background = Math.min(BACKGROUND.most, (subjects?.[at] ?? 0) + BY_MEANING.request * (requests?.[at] ?? 0));
}

/** How alike two clusters' messages are on average (average linkage). From 1, they mean the same. */
export function affinity(a: Cluster<unknown>, b: Cluster<unknown>, model: VectorModel | undefined) {
  const meaning = meanOfMeanings(a.subject, b.subject, model);
  if (meaning !== undefined && meaning < BY_MEANING.leastMeaning) return 0;
  const words = meanOfWords(a.subject, b.subject);
  if (meaning === undefined && words === 0) return 0;
  const request = Math.min(1, meanOfMeanings(a.request, b.request, model) ?? meanOfWords(a.request, b.request));
  const threshold = Math.max(BY_MEANING.threshold, BY_MEANING.aboveBackground + (a.background + b.background) / 2);
  if (meaning === undefined) return (words + BY_WORDS.request * Math.min(request, 2 * words)) / BY_WORDS.threshold;
  const score = (meaning + BY_MEANING.words * words + BY_MEANING.request * request) / threshold;
  if (score < 1) return score;
  const least = COHESION.share * Math.min(cohesion(a.subject, model), cohesion(b.subject, model));
  return meaning < least ? meaning / least : score;
}

/** Whether two clusters are plainly paraphrases by their own words, with no help from their requests. */
export function areParaphrases(a: Cluster<unknown>, b: Cluster<unknown>, model: VectorModel | undefined) {
  const meaning = meanOfMeanings(a.subject, b.subject, model);
  return meaning === undefined ? meanOfWords(a.subject, b.subject) >= PARAPHRASE.words : meaning >= PARAPHRASE.meaning;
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
  into.isTaught ||= from.isTaught;
}
