import { setImmediate as nextTurn } from "node:timers/promises";
import type { PGlite } from "@electric-sql/pglite";
import { yieldToEventLoop } from "./event-loop.ts";

const CHUNK_BYTES = 2 ** 20;

/** The options of PGlite's Emscripten module that are used here. */
interface StartOptions {
  wasmMemory: { buffer: ArrayBuffer };
  instantiateWasm(imports: object, link: (...instance: unknown[]) => void): object;
}

/**
 * Yields to the event loop between the steps of PGlite's startup, which would otherwise block
 * recalls for 250 ms at each restart. Call it from an extension's `setup`.
 */
export async function startInSteps(pglite: PGlite, options: StartOptions) {
  // Postgres clears its shared buffers in one call, which is mostly page faults. Touching the pages
  // here spreads that cost.
  const memory = new Uint8Array(options.wasmMemory.buffer);
  for (let at = 0; at < memory.length; at += CHUNK_BYTES) {
    memory.fill(0, at, at + CHUNK_BYTES);
    await yieldToEventLoop();
  }
  const { instantiateWasm } = options;
  options.instantiateWasm = (imports, link) =>
    instantiateWasm(imports, (...instance) => void setImmediate(link, ...instance));
  // Awaited just before Postgres starts. It has nothing to do for a folder on disk.
  if (pglite.fs) pglite.fs.initialSyncFs = () => nextTurn();
  const readTypes = pglite._initArrayTypes.bind(pglite);
  pglite._initArrayTypes = (...args) => nextTurn().then(() => readTypes(...args));
}
