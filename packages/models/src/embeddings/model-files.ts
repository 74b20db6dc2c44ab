import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../environment.ts";
import { cachePathOf, type DownloadOptions, downloadFromHub, type HubFile, isNotFound } from "../hub/download.ts";
import { DEFAULT_MODEL, type LocalSource } from "./settings.ts";

/** The paths of a sentence-transformers model in ONNX form. */
export interface ModelFiles {
  weights: string;
  tokenizer: string;
  tokenizerConfig: string;
}

/** Where repositories keep their weights, the smallest first. */
const WEIGHTS = ["onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx"];
const DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9";
const DEFAULT_WEIGHTS_SHA256 = "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1";

const hubFile = (repo: string, file: string): HubFile =>
  repo === DEFAULT_MODEL
    ? { repo, file, revision: DEFAULT_REVISION, sha256: file === WEIGHTS[0] ? DEFAULT_WEIGHTS_SHA256 : undefined }
    : { repo, file };

/** The model's files, if all are on disk. */
export function filesOnDisk({ type, name }: LocalSource, env: Environment): ModelFiles | undefined {
  const find = (...files: string[]) =>
    files.map((file) => (type === "hub" ? cachePathOf(hubFile(name, file), env) : join(name, file))).find(existsSync);
  const [weights, tokenizer, tokenizerConfig] = [
    find(...WEIGHTS),
    find("tokenizer.json"),
    find("tokenizer_config.json"),
  ];
  return weights && tokenizer && tokenizerConfig ? { weights, tokenizer, tokenizerConfig } : undefined;
}

export async function fetchModelFiles(source: LocalSource, options: DownloadOptions & { env: Environment }) {
  const found = filesOnDisk(source, options.env);
  if (found) return found;
  const noWeights = `${source.name} needs ONNX weights (${WEIGHTS.join(" or ")}), tokenizer.json and tokenizer_config.json.`;
  if (source.type === "folder") throw new Error(noWeights);

  const download = (file: string) => downloadFromHub(hubFile(source.name, file), options);
  const [tokenizerConfig, tokenizer] = [await download("tokenizer_config.json"), await download("tokenizer.json")];
  for (const file of WEIGHTS) {
    try {
      return { weights: await download(file), tokenizer, tokenizerConfig };
    } catch (error) {
      if (!isNotFound(error)) throw error;
    }
  }
  throw new Error(noWeights);
}
