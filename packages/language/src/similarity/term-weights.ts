/** As if the collection had this many more texts, so that in a small one no word counts as common. */
const PRIOR_TEXTS = 20;

/** Weighs words by how rare they are in a collection of texts (inverse document frequency). */
export class TermWeights {
  readonly #counts = new Map<string, number>();
  readonly #texts: number;

  constructor(texts: readonly (readonly string[])[]) {
    this.#texts = texts.length + PRIOR_TEXTS;
    for (const terms of texts) for (const term of terms) this.#counts.set(term, (this.#counts.get(term) ?? 0) + 1);
  }

  /** A sparse unit vector. */
  vectorOf(terms: readonly string[]) {
    const weights = terms.map((term) => Math.log(this.#texts / Math.max(2, this.#counts.get(term) ?? 0)));
    const length = Math.hypot(...weights);
    return new Map(terms.map((term, index) => [term, (weights[index] as number) / length]));
  }
}
