import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { cachePathOf, type DownloadOptions, downloadFromHub } from "../hub/download.ts";
import { convertToGguf } from "../python/trainer-package.ts";

/** It calls tools reliably for its size, runs in 4 GB of memory, and its makers publish it as GGUF under Apache 2.0. */
export const DEFAULT_CHAT_MODEL = "qwen3-4b";

/** A model with no `file` is published as safetensors, and converted here to 8 bits. */
const PRESETS: Record<string, { repo: string; file?: string }> = {
  "qwen3-4b": { repo: "Qwen/Qwen3-4B-GGUF", file: "Qwen3-4B-Q4_K_M.gguf" },
  "smollm2-1.7b": { repo: "HuggingFaceTB/SmolLM2-1.7B-Instruct" },
  "smollm2-360m": { repo: "HuggingFaceTB/SmolLM2-360M-Instruct" },
  "smollm2-135m": { repo: "HuggingFaceTB/SmolLM2-135M-Instruct" },
};

export const CHAT_MODELS = Object.keys(PRESETS);

const SOURCE_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"];

async function converted(name: string, repo: string, options: DownloadOptions) {
  const output = cachePathOf({ repo, file: `${name}-q8.gguf` }, options.env ?? process.env);
  if (existsSync(output)) return output;
  for (const file of SOURCE_FILES) await downloadFromHub({ repo, file }, options);
  const partial = join(dirname(output), `${process.pid}.partial.gguf`);
  await convertToGguf(dirname(output), partial);
  await rename(partial, output);
  return output;
}

/** The path of a chat model's GGUF file, downloaded if need be. `name` is a preset, a path, or `OWNER/REPO/FILE.gguf`. */
export async function ggufOf(name: string, options: DownloadOptions = {}) {
  const preset = Object.hasOwn(PRESETS, name) ? PRESETS[name] : undefined;
  if (preset?.file) return downloadFromHub({ repo: preset.repo, file: preset.file }, options);
  if (preset) return converted(name, preset.repo, options);
  if (name.endsWith(".gguf") && existsSync(name)) return name;
  const [, repo, file] = /^(\w[^/]*\/[^/]+)\/(.+\.gguf)$/.exec(name) ?? [];
  if (repo && file) return downloadFromHub({ repo, file }, options);
  throw new Error(
    `There is no model "${name}". Give one of ${CHAT_MODELS.join(", ")}, the path of a .gguf file, or OWNER/REPO/FILE.gguf on the Hugging Face Hub.`,
  );
}
