import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { type Client, createClient } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { locationFrom, openStore } from "@overrule/runtime";
import { type Backups, backupsOf } from "./host/backups.ts";
import { inProcessClient, OPERATOR } from "./host/in-process.ts";
import { findRelay } from "./host/relay.ts";
import { createRuntime } from "./host/runtime.ts";
import { nudgingFrom } from "./nudges/notifiers.ts";
import { tell } from "./output.ts";

/** How long to wait for another command to finish with the embedded database, or for a server to start. */
const PATIENCE_MS = 20_000;
const NOTICE_MS = 10_000;

/** The server that `OVERRULE_URL` and `OVERRULE_KEY` name, if they do. */
export function namedServer() {
  const { OVERRULE_URL: url, OVERRULE_KEY: key } = process.env;
  if (!url) return undefined;
  if (!key) throw new Error("OVERRULE_URL is set, but not OVERRULE_KEY. Make a key with `overrule keys create`.");
  const send = (address: string, init: RequestInit) =>
    fetch(address, init).catch((error) => {
      throw new OverruleError(
        503,
        "unreachable",
        `Nothing answers at ${url} (${error.cause?.code ?? error.message}). Check OVERRULE_URL.`,
      );
    });
  return createClient({ url, key, fetch: send });
}

/** Runs `work` against the named server, else the database itself, else the server that holds its folder. */
export async function connected<Result>(work: (client: Client) => Promise<Result>) {
  const named = namedServer();
  return named ? work(named) : opened(({ client }) => work(client));
}

/** Runs `work` on the whole database, which no key reaches. */
export async function atDatabase<Result>(work: (backups: Backups) => Promise<Result>) {
  if (process.env.OVERRULE_URL)
    throw new Error("This needs the database itself. Unset OVERRULE_URL, and set DATABASE_URL or OVERRULE_DATA_DIR.");
  return opened(({ backups }) => work(backups));
}

async function opened<Result>(work: (holder: { client: Client; backups: Backups }) => Promise<Result>) {
  // The embedded database is WebAssembly. Left alone, V8 spends a third of a short command optimizing its start-up code.
  setFlagsFromString("--wasm-tiering-budget=50000000");
  const location = locationFrom(process.env);
  const nudges = nudgingFrom(process.env);
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const store = await openStore(location).catch((error) => {
      if (OverruleError.is(error) && error.code === "folder_in_use" && Date.now() < deadline) return undefined;
      throw error;
    });
    if (store) {
      const client = inProcessClient(createRuntime({ store: async () => store, nudges }), OPERATOR);
      return work({ client, backups: backupsOf(store) }).finally(store.close);
    }
    const notice = setTimeout(tell, NOTICE_MS, "Waiting for the server that holds the database, which is busy.");
    const relay = "folder" in location && (await findRelay(location.folder));
    clearTimeout(notice);
    if (relay) return work(relay);
    await sleep(200);
  }
}
