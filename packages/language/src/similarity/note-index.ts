import type { Vocabulary } from "../reading/vocabulary.ts";
import { dot, featuresOf, type Passage, rescale, type VectorModel } from "./passage.ts";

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

/** Finds the notes that bear on a request. Build it when the notes change, and ask it for each request. */
export function createNoteIndex(vocabulary: Vocabulary, notes: readonly SearchableNote[], model?: VectorModel) {
  const indexed = notes.map(({ id, note, requests }) => ({
    id,
    passages: [note, ...requests].map((passage) => featuresOf(vocabulary, passage, model)),
  }));

  return {
    /** The best first, and none for an unrelated request. Without a vector, words are compared. */
    rank(request: Passage, isEligible: (id: string) => boolean = () => true): NoteMatch[] {
      const { terms, vector } = featuresOf(vocabulary, request, model);
      const matches = indexed.flatMap(({ id, passages }) => {
        if (!isEligible(id)) return [];
        const scores = passages.map((passage) =>
          vector && passage.vector && model
            ? rescale(dot(vector, passage.vector), model)
            : terms.filter((term) => passage.terms.includes(term)).length / Math.max(1, terms.length),
        );
        const score = Math.max(...scores);
        const why =
          score === scores[0] ? "the request is about the same subject" : "it was taught on a similar request";
        return score >= 0.35 ? { id, score, why } : [];
      });
      return matches.sort((a, b) => b.score - a.score).slice(0, MAX_MATCHES);
    },
  };
}

export type NoteIndex = ReturnType<typeof createNoteIndex>;
