import type { Worker } from "node:worker_threads";
import type { ModelFiles } from "./model-files.ts";

export interface EmbedRequest {
  id: number;
  texts: readonly string[];
}

export interface EmbedAnswer {
  id: number;
  vectors: Float32Array[];
}

/** The thread's file. Nothing here is imported, so that a host's bundler leaves it and the WebAssembly alone. */
export function threadEntry() {
  try {
    return process
      .getBuiltinModule("node:module")
      .createRequire(import.meta.url)
      .resolve("./embedding-thread.js");
  } catch {
    throw new Error(
      "A local embedding model needs Overrule's own files, which this build left out. Run it beside node_modules, or set OVERRULE_EMBEDDINGS to a provider's model.",
    );
  }
}

/** Embeds in a worker thread, which keeps the process alive only while it has work, and restarts after a crash. */
export function openLocalModel(entry: string, files: ModelFiles, signal: AbortSignal) {
  const waiting = new Map<number, { resolve(vectors: Float32Array[]): void; reject(error: Error): void }>();
  let worker: Worker | undefined;
  let requests = 0;
  signal.addEventListener("abort", () => void worker?.terminate());

  function start() {
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    const started = new Worker(entry, { workerData: files, execArgv: [] });
    let cause = "it was closed";
    started.on("message", ({ id, vectors }: EmbedAnswer) => {
      waiting.get(id)?.resolve(vectors);
      waiting.delete(id);
      if (waiting.size === 0) started.unref();
    });
    started.on("error", (error) => {
      cause = error.message.replace(/\.$/, "");
    });
    started.on("exit", () => {
      worker = undefined;
      for (const { reject } of waiting.values()) reject(new Error(`The local embedding model stopped: ${cause}.`));
      waiting.clear();
    });
    return started;
  }

  return (texts: readonly string[]) =>
    new Promise<Float32Array[]>((resolve, reject) => {
      if (texts.length === 0) return resolve([]);
      signal.throwIfAborted();
      worker ??= start();
      worker.ref();
      waiting.set(++requests, { resolve, reject });
      worker.postMessage({ id: requests, texts } satisfies EmbedRequest);
    });
}
