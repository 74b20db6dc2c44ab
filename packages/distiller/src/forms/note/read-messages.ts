import {
  featuresOf,
  partsOfInstruction,
  subjectOfInstruction,
  templateOf,
  type VectorModel,
  type Vocabulary,
} from "@overrule/language/reading";
import type { Message } from "./grouping/group.ts";

/** An `Embedder`, as far as the distiller needs one. */
export interface TextEmbedder extends VectorModel {
  id: string;
  embed(texts: readonly string[]): Promise<Float32Array[]>;
}

export type LoadEmbedder = () => Promise<TextEmbedder | undefined>;

export type ReadMessage = Pick<Message, "text" | "subject" | "request">;

type Said = { text: string; request?: string | null };

/** Prepares messages for grouping. Each distinct text is embedded once. `all` are those that they will be compared with. */
export async function readMessages(
  vocabulary: Vocabulary,
  said: readonly Said[],
  embedder?: TextEmbedder,
  all = said,
): Promise<ReadMessage[]> {
  const template = templateOf(all.flatMap(({ request }) => request || []));
  const parts = said.map((one) => {
    const { text } = partsOfInstruction(vocabulary, one.text);
    const request = one.request && template.removeFrom(one.request).trim();
    return { text, subject: subjectOfInstruction(vocabulary, text), request };
  });
  const texts = [...new Set(parts.flatMap(({ subject, request }) => (request ? [subject, request] : [subject])))];
  const vectors = embedder && texts.length > 0 ? await embedder.embed(texts) : [];
  const features = new Map(
    texts.map((text, index) => [text, featuresOf(vocabulary, { text, vector: vectors[index] }, embedder)]),
  );
  return parts.map(({ text, subject, request }) => ({
    text,
    subject: features.get(subject) as Message["subject"],
    request: request ? features.get(request) : undefined,
  }));
}
