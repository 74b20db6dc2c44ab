import { isAboutEveryReply, isSmallTalk } from "../instructions/parts.ts";
import type { Vocabulary } from "../reading/vocabulary.ts";
import { dot, type Features, featuresOf, type Passage, rescale, type VectorModel } from "./passage.ts";
import { TermWeights } from "./term-weights.ts";

/** How many of a note's latest distinct requests are worth passing. */
export const MAX_REQUESTS_PER_NOTE = 8;

export interface SearchableNote {
  id: string;
  /** The note's text, followed by its "when". */
  note: Passage;
  /** The requests that its evidence was about. */
  requests: readonly Passage[];
}

export interface NoteMatch {
  id: string;
  score: number;
  /** In fixed words, which quote nobody. */
  why: string;
}

const MAX_MATCHES = 5;
/** Notes on every reply come after the matches. */
const MAX_GENERAL = 5;
/** The least score of a match. By meaning, 0 is unrelated and 1 a paraphrase; by words, it is a cosine similarity. */
const MIN_SCORE = { meaning: 0.37, words: 0.14 };
/** The more notes there are, the better the best of them matches by chance, so each doubling raises the least score. */
const CHANCE = { fromNotes: 16, perDoubling: 0.05 };
/** A note is left out if it scores less than this share of the best. */
const MIN_SHARE_OF_BEST = 0.5;
/** What shared words add to a similar meaning. */
const WORDS_SUPPORT = 0.2;
/** A note's requests together weigh at most this much beside its text. */
const REQUESTS_WEIGHT = 2;
/** One request alone finds its note if it is this much closer than the least score, which is nearly a paraphrase. */
const ONE_REQUEST_MARGIN = 0.35;
/** A word counts for less in a request than in the note, since requests share "write" and "send" whatever their subject. */
const REQUEST_WORDS_WEIGHT = 0.5;
/** A note was taught on all sorts of requests if at least this many are unlike each other and unlike the note. */
const VARIED = { requests: 4, mostSimilarity: 0.2 };

const WHY = {
  note: "the request is about the same subject",
  request: "it was taught on a similar request",
  words: "the request shares words with it, or with a request that it was taught on",
  general: "it applies to every reply",
};

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The direction of a note and its requests together. It finds more new requests than the closest of them does. */
function centroidOf(note: Features, requests: readonly Features[]) {
  const vectors = requests.flatMap(({ vector }) => (vector ? [vector] : []));
  const sum = note.vector?.slice() ?? (vectors[0] && new Float32Array(vectors[0].length));
  if (!sum) return undefined;
  const weight = Math.min(1, REQUESTS_WEIGHT / vectors.length);
  for (const vector of vectors) for (const [at, value] of vector.entries()) (sum[at] as number) += weight * value;
  const length = Math.sqrt(dot(sum, sum));
  return sum.map((value) => value / length);
}

function wasTaughtOnAnything(note: Features, requests: readonly Features[], model: VectorModel | undefined) {
  const vectors = [note, ...requests].flatMap(({ vector }) => (vector ? [vector] : []));
  if (!model || vectors.length <= VARIED.requests) return false;
  const similarities = vectors.flatMap((a, at) => vectors.slice(0, at).map((b) => rescale(dot(a, b), model)));
  return mean(similarities) < VARIED.mostSimilarity;
}

/** Finds the notes that bear on a request. Build it when the notes change, and ask it for each request. */
export function createNoteIndex(vocabulary: Vocabulary, notes: readonly SearchableNote[], model?: VectorModel) {
  const indexed = notes.map(({ id, note: passage, requests: asked }) => {
    const [note, ...requests] = [passage, ...asked].map((one) => featuresOf(vocabulary, one, model)) as [
      Features,
      ...Features[],
    ];
    const isGeneral = isAboutEveryReply(vocabulary, passage.text) || wasTaughtOnAnything(note, requests, model);
    return { id, note, requests, centroid: centroidOf(note, requests), isGeneral };
  });
  const chance = 1 + CHANCE.perDoubling * Math.max(0, Math.log2(notes.length / CHANCE.fromNotes));

  // An inverted index over each note's text and each of its requests.
  const passages = indexed.flatMap(({ note, requests }, at) =>
    [note, ...requests].map(({ terms }, index) => ({ at, terms, weight: index === 0 ? 1 : REQUEST_WORDS_WEIGHT })),
  );
  const weights = new TermWeights(passages.map(({ terms }) => terms));
  const postings = new Map<string, [passage: number, weight: number][]>();
  for (const [passage, { terms }] of passages.entries())
    for (const [term, weight] of weights.vectorOf(terms))
      postings.get(term)?.push([passage, weight]) ?? postings.set(term, [[passage, weight]]);

  /** For each note, the cosine similarity of the words of its closest passage. */
  function byWords({ terms }: Features) {
    const sums = new Map<number, number>();
    for (const [term, weight] of weights.vectorOf(terms))
      for (const [passage, other] of postings.get(term) ?? [])
        sums.set(passage, (sums.get(passage) ?? 0) + weight * other);
    const best = new Float32Array(indexed.length);
    for (const [passage, sum] of sums) {
      const { at, weight } = passages[passage] as (typeof passages)[number];
      best[at] = Math.max(best[at] as number, weight * sum);
    }
    return best;
  }

  /** As a multiple of the least score, so that notes compared by meaning and by words can be ranked together. */
  function scoreOf({ note, requests, centroid }: (typeof indexed)[number], { vector }: Features, words: number) {
    const byWordsAlone = { score: words / MIN_SCORE.words / chance, why: WHY.words };
    if (!model || !vector || !centroid) return byWordsAlone;
    const similarity = (other?: Float32Array) => (other ? rescale(dot(vector, other), model) : -Infinity);
    const overall = similarity(centroid);
    // Most notes are far off, and are passed over after one dot product.
    const isNear = overall > MIN_SCORE.meaning / 2;
    const toRequest = isNear ? Math.max(...requests.map((request) => similarity(request.vector))) : -Infinity;
    const meaning = Math.max(overall, toRequest - ONE_REQUEST_MARGIN) + WORDS_SUPPORT * words;
    const score = meaning / MIN_SCORE.meaning / chance;
    // Where the model cannot read the note's language, its words count in full.
    if (!note.vector && byWordsAlone.score > score) return byWordsAlone;
    return { score, why: score >= 1 && toRequest > similarity(note.vector) ? WHY.request : WHY.note };
  }

  return {
    /** The best first, and none for an unrelated request. Without a vector, words are compared. */
    rank(request: Passage, isEligible: (id: string) => boolean = () => true): NoteMatch[] {
      const features = featuresOf(vocabulary, isSmallTalk(vocabulary, request.text) ? { text: "" } : request, model);
      const words = byWords(features);
      const matches: NoteMatch[] = [];
      const general: NoteMatch[] = [];
      for (const [at, entry] of indexed.entries()) {
        const { score, why } = scoreOf(entry, features, words[at] as number);
        if ((score < 1 && !entry.isGeneral) || !isEligible(entry.id)) continue;
        if (score >= 1) matches.push({ id: entry.id, score, why });
        if (entry.isGeneral) general.push({ id: entry.id, score, why: WHY.general });
      }
      const [sorted, always] = [matches, general].map((some) => some.sort((a, b) => b.score - a.score)) as [
        NoteMatch[],
        NoteMatch[],
      ];
      const least = MIN_SHARE_OF_BEST * Math.min(sorted[0]?.score ?? 0, 1 / MIN_SCORE.meaning);
      const best = sorted.slice(0, MAX_MATCHES).filter(({ score }) => score >= least);
      return [...best, ...always.filter(({ id }) => !best.some((match) => match.id === id)).slice(0, MAX_GENERAL)];
    },
  };
}

export type NoteIndex = ReturnType<typeof createNoteIndex>;
