/**
 * What a model's cosine similarities mean. Unrelated sentences score about 0.05 with one model and 0.75 with another,
 * so every threshold is a position between these two.
 */
export interface SimilarityScale {
  /** The mean similarity of sentences on different subjects. */
  unrelated: number;
  /** The mean similarity of a sentence and its paraphrase. */
  paraphrase: number;
}

export interface Embedder {
  /** Vectors can be compared only if they come from the same id. */
  id: string;
  scale: SimilarityScale;
  /** Such a model finds any two sentences of another language alike, so those are compared by their words. */
  isEnglishOnly: boolean;
  /** A unit vector for each text, so that a dot product is a cosine similarity. */
  embed(texts: readonly string[]): Promise<Float32Array[]>;
}

export function unitVector(values: ArrayLike<number>) {
  const vector = Float32Array.from(values);
  const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
  if (!Number.isFinite(length) || length === 0) throw new Error("The embedding model gave an empty or invalid vector.");
  return vector.map((value) => value / length);
}
