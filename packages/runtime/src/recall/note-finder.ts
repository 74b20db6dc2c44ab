import { type FoundNote, type KindSpec, messageOf, type Version } from "@overrule/core";
import { createNoteIndex, MAX_REQUESTS_PER_NOTE, type NoteIndex, vocabularyFor } from "@overrule/language/reading";
import type { Embedder, Embeddings } from "@overrule/models";

/** An agent gives up on a recall after 2 s, and would then lose its other lessons too. */
const MAX_WAIT_MS = 1000;
/** A local model embeds one batch at a time, and a request waits behind it. */
const BATCH_SIZE = 16;
const RETRY_AFTER_MS = 30_000;

/** A model's vectors by their text. They are held in memory only. */
interface Vectors {
  model: string;
  byText: Map<string, Float32Array>;
}

export interface NoteQuery {
  /** Redacted. */
  request: string;
  isEligible(lesson: Version): boolean;
  embeddings?: Embeddings;
  /** Waits for the model's download and for every vector, however long that takes. */
  waits?: boolean;
}

/** Resolves to undefined at the deadline. The work goes on. */
function until<Result>(deadline: number, work: Promise<Result>) {
  if (deadline === Infinity) return work;
  let timer: ReturnType<typeof setTimeout>;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(resolve, Math.max(0, deadline - performance.now()), undefined);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** Finds the active notes of one kind that bear on a request. Recall's cache makes a new one whenever they change. */
export class NoteFinder {
  readonly #notes: Map<string, { lesson: Version; text: string; requests: string[] }>;
  #vectors: Vectors | undefined;
  #filling: { model: string; done: Promise<unknown>; waitUntil: number; failedAt?: number } | undefined;
  #byWords: NoteIndex | undefined;
  #byMeaning: NoteIndex | undefined;
  #isReplaced = false;
  /** Why the model last failed to embed, if it has not worked since. */
  problem: string | undefined;

  /** Takes over the vectors of `previous` that are still needed, so those of erased or expired text go with it. */
  constructor(
    private readonly kind: KindSpec,
    notes: readonly { lesson: Version; requests: readonly string[] }[],
    previous?: NoteFinder,
  ) {
    this.#notes = new Map(
      notes.map(({ lesson, requests }) => {
        const text = [lesson.note?.text, lesson.note?.when].filter(Boolean).join(" ");
        return [lesson.id, { lesson, text, requests: [...new Set(requests)].slice(0, MAX_REQUESTS_PER_NOTE) }];
      }),
    );
    if (!previous) return;
    previous.#isReplaced = true;
    const known = previous.#vectors;
    if (!known) return;
    const needed = new Set(this.#texts());
    this.#vectors = { model: known.model, byText: new Map([...known.byText].filter(([text]) => needed.has(text))) };
  }

  #texts() {
    const notes = [...this.#notes.values()];
    return [...new Set([...notes.map(({ text }) => text), ...notes.flatMap(({ requests }) => requests)])];
  }

  #index(embedder?: Embedder) {
    const passage = (text: string) => ({ text, vector: embedder && this.#vectors?.byText.get(text) });
    const notes = [...this.#notes].map(([id, { text, requests }]) => ({
      id,
      note: passage(text),
      requests: requests.map(passage),
    }));
    return createNoteIndex(vocabularyFor(this.kind.languages), notes, embedder);
  }

  async #embedMissing(embedder: Embedder) {
    if (this.#vectors?.model !== embedder.id) this.#vectors = { model: embedder.id, byText: new Map() };
    const { byText } = this.#vectors;
    const missing = this.#texts().filter((text) => !byText.has(text));
    for (let at = 0; at < missing.length && !this.#isReplaced; at += BATCH_SIZE) {
      const batch = missing.slice(at, at + BATCH_SIZE);
      const vectors = await embedder.embed(batch);
      for (const [index, vector] of vectors.entries()) byText.set(batch[index] as string, vector);
    }
    this.#byMeaning = this.#index(embedder);
  }

  #fill(embedder: Embedder) {
    const last = this.#filling;
    if (last?.model === embedder.id && Date.now() - (last.failedAt ?? Infinity) < RETRY_AFTER_MS) return last;
    this.#byMeaning = undefined;
    const done = this.#embedMissing(embedder).catch((error: Error) => {
      [this.problem, filling.failedAt] = [error.message, Date.now()];
    });
    const filling: NonNullable<typeof last> = { model: embedder.id, done, waitUntil: performance.now() + MAX_WAIT_MS };
    this.#filling = filling;
    return filling;
  }

  async #vectorOf({ request, embeddings, waits }: NoteQuery) {
    const deadline = waits ? Infinity : performance.now() + MAX_WAIT_MS;
    // A model that is on disk starts quickly. One that has to be downloaded is never waited for.
    const starts = waits || embeddings?.status().state === "idle";
    const embedder = starts && embeddings ? await until(deadline, embeddings.load()) : embeddings?.ifReady();
    if (!embedder) return undefined;
    const filling = this.#fill(embedder);
    // Only the requests of the first second wait for the notes' vectors, so that a backlog does not slow every recall.
    if (!this.#byMeaning) await until(waits ? Infinity : Math.min(deadline, filling.waitUntil), filling.done);
    if (!this.#byMeaning) return undefined;
    try {
      const [vector] = (await until(deadline, embedder.embed([request]))) ?? [];
      this.problem = vector ? undefined : "The embedding model did not answer within a second.";
      return vector;
    } catch (error) {
      this.problem = messageOf(error);
    }
  }

  /** The best first. It compares words until the model and the notes' vectors are ready, and whenever the model fails. */
  async find(query: NoteQuery): Promise<{ found: FoundNote[]; comparedBy: "meaning" | "words" }> {
    const vector = await this.#vectorOf(query);
    if (!vector) this.#byWords ??= this.#index();
    const index = (vector ? this.#byMeaning : this.#byWords) as NoteIndex;
    const lessonOf = (id: string) => this.#notes.get(id)?.lesson as Version;
    const matches = index.rank({ text: query.request, vector }, (id) => query.isEligible(lessonOf(id)));
    return {
      found: matches.map(({ id, why }) => ({ lesson: lessonOf(id), why })),
      comparedBy: vector ? "meaning" : "words",
    };
  }
}
