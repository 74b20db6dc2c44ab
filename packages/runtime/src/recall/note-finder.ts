import { type FoundNote, type KindSpec, messageOf, type Version } from "@overrule/core";
import {
  createNoteIndex,
  MAX_REQUESTS_PER_NOTE,
  type NoteIndex,
  type NoteMatch,
  type RequestTemplate,
  templateOf,
  vocabularyFor,
} from "@overrule/language/reading";
import type { Embedder, Embeddings } from "@overrule/models";

/** An agent gives up on a recall after 2 s, and would then lose its other lessons too. */
const MAX_WAIT_MS = 1000;
/** A local model embeds one batch at a time, and a request waits behind it. */
const BATCH_SIZE = 16;
const RETRY_AFTER_MS = 30_000;
/** A note about the boilerplate goes with every request, so it must be a closer match than others. */
const MIN_TEMPLATE_SCORE = 1.5;

/** `onTemplate` are the notes whose subject is the requests' boilerplate, as "Draft a refund reply." may be. */
type Index = NoteIndex & { onTemplate: NoteMatch[] };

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
  readonly #template: RequestTemplate;
  #vectors: Vectors | undefined;
  #filling: { model: string; done: Promise<unknown>; waitUntil: number; failedAt?: number } | undefined;
  #byWords: Index | undefined;
  #byMeaning: Index | undefined;
  #isReplaced = false;
  /** Why the model last failed to embed, if it has not worked since. */
  problem: string | undefined;

  /** Takes over the vectors of `previous` that are still needed, so those of erased or expired text go with it. */
  constructor(
    private readonly kind: KindSpec,
    notes: readonly { lesson: Version; requests: readonly string[] }[],
    previous?: NoteFinder,
  ) {
    this.#template = templateOf(notes.flatMap(({ requests }) => requests));
    this.#notes = new Map(
      notes.map(({ lesson, requests }) => {
        const text = [lesson.note?.text, lesson.note?.when].filter(Boolean).join(" ");
        const latest = [...new Set(requests)].slice(0, MAX_REQUESTS_PER_NOTE);
        return [lesson.id, { lesson, text, requests: latest.map(this.#template.removeFrom) }];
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
    const template = this.#template.text || [];
    return [...new Set([notes.map(({ text }) => text), notes.flatMap(({ requests }) => requests), template].flat())];
  }

  #index(embedder?: Embedder): Index {
    const passage = (text: string) => ({ text, vector: embedder && this.#vectors?.byText.get(text) });
    const notes = [...this.#notes].map(([id, { text, requests }]) => ({
      id,
      note: passage(text),
      requests: requests.map(passage),
    }));
    const indexOf = (some: typeof notes) => createNoteIndex(vocabularyFor(this.kind.languages), some, embedder);
    const { text } = this.#template;
    const onTemplate = text ? indexOf(notes.map((note) => ({ ...note, requests: [] }))).rank(passage(text)) : [];
    return { ...indexOf(notes), onTemplate: onTemplate.filter(({ score }) => score >= MIN_TEMPLATE_SCORE) };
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
    const request = this.#template.removeFrom(query.request);
    const vector = await this.#vectorOf({ ...query, request });
    if (!vector) this.#byWords ??= this.#index();
    const index = (vector ? this.#byMeaning : this.#byWords) as Index;
    const lessonOf = (id: string) => this.#notes.get(id)?.lesson as Version;
    const isEligible = (id: string) => query.isEligible(lessonOf(id));
    const matches = index.rank({ text: request, vector }, isEligible);
    if (this.#template.isIn(query.request))
      matches.push(...index.onTemplate.filter(({ id }) => isEligible(id) && !matches.some((one) => one.id === id)));
    return {
      found: matches.map(({ id, why }) => ({ lesson: lessonOf(id), why })),
      comparedBy: vector ? "meaning" : "words",
    };
  }
}
