export type { Embedder, SimilarityScale } from "./embeddings/embedder.ts";
export { createEmbeddings, type Embeddings, type EmbeddingsStatus } from "./embeddings/embeddings.ts";
export type { EmbeddingsOption } from "./embeddings/settings.ts";
export {
  type DownloadOptions,
  type DownloadProgress,
  downloadFromHub,
  type HubFile,
  modelsFolder,
} from "./hub/download.ts";
export { progressBar } from "./hub/progress-bar.ts";
export { findLlamaServer } from "./llama/binary.ts";
export { CHAT_MODELS, DEFAULT_CHAT_MODEL, ggufOf } from "./llama/chat-model.ts";
export { startLlamaServer } from "./llama/server.ts";
export { convertToGguf, trainerCommand } from "./python/trainer-package.ts";
export { pythonWith } from "./python/virtual-environment.ts";
