import {
  areAtOdds,
  dot,
  type Features,
  type Position,
  positionOf,
  rescale,
  shareOnlyTheirCondition,
  TermWeights,
  type VectorModel,
  type Vocabulary,
} from "@overrule/language/reading";
import { absorb, affinity, areParaphrases, type Cluster, measureBackground, type Sum } from "./cluster.ts";
import { visitNeighbours } from "./neighbours.ts";

export interface Message {
  text: string;
  /** Of its text, without the words that any instruction may have. */
  subject: Features;
  request?: Features;
  /** The note that it is evidence of, or is the text of. */
  note?: string;
  taught?: boolean;
  /** False if it was compared with the other such messages before, and matched none. */
  isFresh: boolean;
}

export interface Group<Member> {
  note: string | undefined;
  members: Member[];
}

/** Of the affinity that a merge needs. */
const NEARLY = 0.6;
const MAX_NEARLY_ALIKE = 100;
const MAX_ROUNDS = 6;
/** How many of its best matches a cluster tries in a round. */
const MAX_MATCHES = 3;

/** Each cluster's best matches, the best of all first. */
function bestPairs(clusters: readonly Cluster<unknown>[], round: number, model: VectorModel | undefined, least = 1) {
  const best = clusters.map((): { a: number; b: number; score: number }[] => []);
  visitNeighbours(clusters, round, (a, b) => {
    const [one, other] = [clusters[a], clusters[b]] as [Cluster<unknown>, Cluster<unknown>];
    const score = one.note && other.note ? 0 : affinity(one, other, model);
    if (score < least) return;
    for (const matches of [best[a], best[b]] as (typeof best)[number][]) {
      const isKnown = matches.some((match) => match.a + match.b === a + b);
      if (isKnown || score <= (matches[MAX_MATCHES - 1]?.score ?? 0)) continue;
      matches.push({ a, b, score });
      matches.sort((x, y) => y.score - x.score).splice(MAX_MATCHES);
    }
  });
  return best.flat().sort((x, y) => y.score - x.score);
}

function disagree(a: Cluster<unknown>, b: Cluster<unknown>, model: VectorModel | undefined) {
  return a.examples.some((one) =>
    b.examples.some((other) => {
      const similarity = model && one.vector && other.vector ? rescale(dot(one.vector, other.vector), model) : 0;
      return areAtOdds(one.position(), other.position(), similarity);
    }),
  );
}

/**
 * A taught message that joined another instruction would be reported to its author as learned, and never reach the agent.
 * A duplicate proposal does less harm, so it joins only its plain paraphrases.
 */
function wouldLoseTaught(a: Cluster<unknown>, b: Cluster<unknown>, model: VectorModel | undefined) {
  if (!a.isTaught && !b.isTaught) return false;
  const haveOnlyCondition = a.examples.every((one) =>
    b.examples.every((other) => shareOnlyTheirCondition(one.position(), other.position())),
  );
  return haveOnlyCondition || !areParaphrases(a, b, model);
}

/** Merges the best pairs whose clusters, as they are by then, still match. Undefined if none did. */
function mergeRound<Member>(clusters: Cluster<Member>[], round: number, model: VectorModel | undefined) {
  if (model) measureBackground(clusters, model);
  const pairs = bestPairs(clusters, round, model);
  const parents = Int32Array.from(clusters.keys());
  const rootOf = (index: number): number => (parents[index] === index ? index : rootOf(parents[index] as number));
  const at = (index: number) => clusters[index] as Cluster<Member>;
  for (const cluster of clusters) cluster.isFresh = false;
  for (const { a, b } of pairs) {
    const [into, from] = [rootOf(a), rootOf(b)].sort((x, y) => at(y).members.length - at(x).members.length) as [
      number,
      number,
    ];
    if (into === from || (at(into).note && at(from).note)) continue;
    if (affinity(at(into), at(from), model) < 1 || disagree(at(into), at(from), model)) continue;
    if (wouldLoseTaught(at(into), at(from), model)) continue;
    absorb(at(into), at(from));
    at(into).isFresh = true;
    parents[from] = into;
  }
  const left = clusters.filter((_, index) => parents[index] === index);
  return left.length < clusters.length ? left : undefined;
}

/**
 * Groups the messages that mean the same, by agglomerative clustering. The messages of a known note stay together, and
 * opposites stay apart.
 */
export function groupMessages<Member extends Message>(
  vocabulary: Vocabulary,
  messages: readonly Member[],
  model?: VectorModel,
) {
  const subjectWeights = new TermWeights(messages.map(({ subject }) => subject.terms));
  const requestWeights = new TermWeights(messages.map(({ request }) => request?.terms ?? []));
  const sumOf = (weights: TermWeights, features?: Features): Sum => ({
    terms: weights.vectorOf(features?.terms ?? []),
    vector: features?.vector,
    count: features ? 1 : 0,
  });

  // Copies of one text start as one cluster, or they would be each other's only neighbours.
  const [byNote, byText] = [new Map<string, Cluster<Member>>(), new Map<string, Cluster<Member>>()];
  const textOf = ({ text }: Member) => text.toLowerCase().replace(/[\s.!]+$/, "");
  const known = messages.filter(({ note }) => note);
  let clusters: Cluster<Member>[] = [];
  for (const message of [...known, ...messages.filter(({ note }) => !note)]) {
    const { text, subject, request, note, taught, isFresh } = message;
    let position: Position | undefined;
    const cluster: Cluster<Member> = {
      members: [message],
      subject: sumOf(subjectWeights, subject),
      request: sumOf(requestWeights, request),
      examples: [{ position: () => (position ??= positionOf(vocabulary, text)), vector: subject.vector }],
      note,
      isTaught: !!taught && !note,
      isFresh,
      background: 0,
    };
    const same = note ? byNote.get(note) : byText.get(textOf(message));
    if (same) absorb(same, note ? { ...cluster, note: undefined } : { ...cluster, examples: [] });
    else clusters.push(cluster);
    const home = same ?? cluster;
    home.isFresh ||= isFresh;
    if (note) byNote.set(note, home);
    if (!byText.has(textOf(message))) byText.set(textOf(message), home);
  }

  for (let round = 0; round < MAX_ROUNDS; round++) {
    const merged = mergeRound(clusters, round, model);
    if (!merged) break;
    clusters = merged;
  }
  return {
    groups: clusters as Group<Member>[],
    /** The pairs of groups, one of them with a fresh message, that came closest to merging and are no opposites. */
    nearlyAlike(): [Group<Member>, Group<Member>][] {
      for (const cluster of clusters) cluster.isFresh = cluster.members.some(({ isFresh }) => isFresh);
      return [
        ...new Map(bestPairs(clusters, 0, model, NEARLY).map(({ a, b }) => [[a, b].sort().join(), [a, b]])).values(),
      ]
        .slice(0, MAX_NEARLY_ALIKE)
        .map((pair) => pair.map((index) => clusters[index]) as [Cluster<Member>, Cluster<Member>])
        .filter(([a, b]) => !disagree(a, b, model));
    },
  };
}
