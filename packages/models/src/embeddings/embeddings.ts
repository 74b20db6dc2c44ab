import type { Environment } from "../environment.ts";
import type { DownloadProgress } from "../hub/download.ts";
import { progressBar } from "../hub/progress-bar.ts";
import { calibrate } from "./calibrate.ts";
import type { Embedder } from "./embedder.ts";
import { openLocalModel, threadEntry } from "./local-model.ts";
import { fetchModelFiles, filesOnDisk } from "./model-files.ts";
import { openProviderModel } from "./provider-model.ts";
import { type EmbeddingsOption, sourceOf } from "./settings.ts";

const RETRY_AFTER_MS = 5 * 60_000;

export interface EmbeddingsStatus {
  /** `not-downloaded` and `idle` are before first use. With `off` and `failed`, words are compared instead. */
  state: "off" | "not-downloaded" | "idle" | "loading" | "ready" | "failed";
  model?: string;
  /** Why it failed. */
  problem?: string;
}

export interface Embeddings {
  /** Downloads and starts the model on first use. Undefined where none can be had; it never rejects. */
  load(): Promise<Embedder | undefined>;
  /** For a caller that cannot wait: the model if it is ready. Otherwise it starts to load. */
  ifReady(): Embedder | undefined;
  status(): EmbeddingsStatus;
  /** Stops any download and the model's thread. A later `load` starts again. */
  close(): void;
}

interface Options {
  /** The default is `OVERRULE_EMBEDDINGS`, and without that the local model. */
  model?: EmbeddingsOption;
  env?: Environment;
  /** The default draws a bar on standard error. */
  onProgress?: (progress: DownloadProgress) => void;
  onNotice?: (line: string) => void;
}

/** The configured embedding model, of which nothing is loaded until it is used. Throws if the settings are wrong. */
export function createEmbeddings({ model, env = process.env, onProgress, onNotice }: Options = {}): Embeddings {
  const source = sourceOf(model, env);
  let stop = new AbortController();
  let loading: Promise<Embedder | undefined> | undefined;
  let ready: Embedder | undefined;
  let failure: { problem: string; at: number } | undefined;

  async function open(from: NonNullable<typeof source>, signal: AbortSignal): Promise<Embedder> {
    const embed =
      from.type === "provider"
        ? await openProviderModel(from, signal)
        : openLocalModel(
            threadEntry(),
            await fetchModelFiles(from, { env, signal, onProgress: onProgress ?? progressBar() }),
            signal,
          );
    return { id: from.name, embed, ...(await calibrate(embed)) };
  }

  async function load() {
    if (!source || (failure && Date.now() - failure.at < RETRY_AFTER_MS)) return undefined;
    const { signal } = stop;
    loading ??= open(source, signal).then(
      (embedder) => {
        if (signal.aborted) return undefined;
        [ready, failure] = [embedder, undefined];
        return embedder;
      },
      ({ message }: Error) => {
        if (signal.aborted) return undefined;
        if (message !== failure?.problem) onNotice?.(`${message} Notes are compared by their words for now.`);
        close();
        failure = { problem: message, at: Date.now() };
        return undefined;
      },
    );
    return loading;
  }

  function close() {
    stop.abort();
    [stop, loading, ready] = [new AbortController(), undefined, undefined];
  }

  return {
    load,
    close,
    ifReady() {
      if (!ready) void load();
      return ready;
    },
    status() {
      if (!source) return { state: "off" };
      const model = source.name;
      if (ready) return { state: "ready", model };
      if (loading) return { state: "loading", model };
      if (failure) return { state: "failed", model, problem: failure.problem };
      return { state: source.type === "hub" && !filesOnDisk(source, env) ? "not-downloaded" : "idle", model };
    },
  };
}
