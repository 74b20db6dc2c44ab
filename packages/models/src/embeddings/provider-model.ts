import { unitVector } from "./embedder.ts";
import type { ProviderSource } from "./settings.ts";

const TIMEOUT_MS = 20_000;
const MAX_BATCH_SIZE = 96;

/** Embeds with an AI SDK model. It is called directly, since the host's may be of another version of the SDK than ours. */
export async function openProviderModel({ name, load }: ProviderSource, signal: AbortSignal) {
  const model = await load();
  const batchSize = Math.min((await model.maxEmbeddingsPerCall) || MAX_BATCH_SIZE, MAX_BATCH_SIZE);

  async function embedBatch(values: string[]) {
    try {
      const abortSignal = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
      const { embeddings } = await model.doEmbed({ values, abortSignal });
      if (embeddings.length === values.length) return embeddings;
    } catch (error) {
      // Not the error itself, which carries the request and so people's words.
      const { name: cause, statusCode } = error as Error & { statusCode?: number };
      throw new Error(`The embedding model ${name} failed (${statusCode ? `HTTP ${statusCode}` : cause}).`);
    }
    throw new Error(`The embedding model ${name} did not give one vector for each text.`);
  }

  return async (texts: readonly string[]) => {
    const vectors: Float32Array[] = [];
    for (let start = 0; start < texts.length; start += batchSize) {
      // Providers refuse an empty string.
      const values = texts.slice(start, start + batchSize).map((text) => text.trim() || ".");
      vectors.push(...(await embedBatch(values)).map(unitVector));
    }
    return vectors;
  };
}
