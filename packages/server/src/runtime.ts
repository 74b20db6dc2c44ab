import { createEmbeddings, type EmbeddingsOption } from "@overrule/models";
import { createRuntime as bareRuntime, log, type Search } from "@overrule/runtime";

type Options = Omit<Parameters<typeof bareRuntime>[0], "embeddings"> & { embeddings?: EmbeddingsOption };

export const search: Search = async (history, known, row) =>
  (await import("@overrule/distiller")).learn(history, known, { fresh: Int32Array.of(row) }).candidates;

/**
 * Creates the runtime with the distiller's search injected for reports, since the runtime cannot
 * import the distiller. Its embedding model is loaded on first use, and a distiller in the same process can share it.
 */
export function createRuntime({ embeddings: model, ...options }: Options) {
  const embeddings = createEmbeddings({ model, onNotice: (line) => log.warn(line) });
  return Object.assign(bareRuntime({ ...options, search, embeddings }), { embeddings });
}
