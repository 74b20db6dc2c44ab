import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import type { Client } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { locationFrom, openStore } from "@overrule/runtime";
import { type Backups, backupsOf, createRuntime, findRelay, nudgingFrom, OPERATOR } from "@overrule/server";
import { tell } from "./output.ts";

/** How long to wait for another command to finish with the embedded database, or for a server to start. */
const LOCK_WAIT_MS = 20_000;
const NOTICE_MS = 10_000;

/**
 * Speeds up the embedded database's WebAssembly start. By default V8 validates the whole module up
 * front, and optimizes start-up code that never runs again, which delays exit. Hot code in a long
 * job is still optimized.
 */
export function tuneWasmStartup() {
  setFlagsFromString("--wasm-tiering-budget=500000000");
  setFlagsFromString("--wasm-lazy-validation");
}

/**
 * Runs `work` on the database directly, or through the server that has the embedded database open.
 */
export async function opened<Result>(work: (holder: { client: Client; backups: Backups }) => Promise<Result>) {
  const location = locationFrom(process.env);
  if ("folder" in location) tuneWasmStartup();
  const nudges = nudgingFrom(process.env);
  const deadline = Date.now() + LOCK_WAIT_MS;
  for (;;) {
    const store = await openStore(location).catch((error) => {
      if (OverruleError.is(error) && error.code === "folder_in_use" && Date.now() < deadline) return undefined;
      throw error;
    });
    if (store) {
      const runtime = createRuntime({ store: async () => store, nudges });
      const client = runtime.clientOf(OPERATOR);
      return work({ client, backups: backupsOf(store) })
        .finally(runtime.embeddings.close)
        .finally(store.close);
    }
    const notice = setTimeout(tell, NOTICE_MS, "Waiting for the server that holds the database, which is busy.");
    const relay = "folder" in location && (await findRelay(location.folder));
    clearTimeout(notice);
    if (relay) return work(relay);
    await sleep(200);
  }
}
