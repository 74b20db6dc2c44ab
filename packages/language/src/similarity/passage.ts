import { normalize } from "../reading/normalize.ts";
import type { Vocabulary } from "../reading/vocabulary.ts";
import { wordsOf } from "../reading/words.ts";

/** A text, with its embedding where there is a model. */
export interface Passage {
  text: string;
  vector?: Float32Array;
}

/** What is needed of the model that made the vectors. An `Embedder` is one. */
export interface VectorModel {
  scale: { unrelated: number; paraphrase: number };
  isEnglishOnly: boolean;
}

/** A passage as it is compared. */
export interface Features {
  /** Its content words, without their endings. */
  terms: string[];
  /** Left out if the model cannot read the passage's language. */
  vector: Float32Array | undefined;
}

/** Outside English, a word's first letters stand in for its stem. */
const STEM_LENGTH = 5;
const MAX_CHARACTERS = 1000;

export function featuresOf(vocabulary: Vocabulary, { text, vector }: Passage, model?: VectorModel): Features {
  const words = wordsOf(vocabulary, normalize(text.slice(0, MAX_CHARACTERS).replace(/\[[a-z ]+\]/g, ",")));
  const terms = words.map(({ form, isEnglish }) => (isEnglish ? form : form.slice(0, STEM_LENGTH)));
  const isEnglish = words.filter((word) => word.isEnglish).length * 2 >= words.length;
  return { terms: [...new Set(terms)], vector: model && (isEnglish || !model.isEnglishOnly) ? vector : undefined };
}

export function dot(a: Float32Array, b: Float32Array) {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] as number) * (b[index] as number);
  return sum;
}

/** A cosine similarity on a scale that every model shares: 0 for unrelated sentences, and 1 for typical paraphrases. */
export const rescale = (cosine: number, { scale }: VectorModel) =>
  (cosine - scale.unrelated) / (scale.paraphrase - scale.unrelated);
