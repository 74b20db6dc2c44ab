import { randomBytes, timingSafeEqual } from "node:crypto";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createClient } from "@overrule/client";
import type { Nudging } from "@overrule/core";
import type { Store } from "@overrule/runtime";
import { answerBackups, relayedBackups } from "./backups.ts";
import { listen } from "./listen.ts";
import { OPERATOR } from "./operator.ts";
import { createRuntime } from "./runtime.ts";

/**
 * A server may not respond during a long search, backup or compaction. A dead server refuses the
 * connection at once.
 */
const BUSY_MS = 240_000;

const addressFile = (folder: string) => join(/* turbopackIgnore: true */ folder, "server.json");

/**
 * Only one process can open an embedded database, so the server that has it relays the CLI's
 * requests. It listens on loopback, and requires a key stored in the data folder: anyone who can
 * read that can already read the data.
 */
export async function openRelay(folder: string, store: Store, nudges?: Nudging) {
  const key = randomBytes(32).toString("hex");
  const expected = Buffer.from(`Bearer ${key}`);
  const runtime = createRuntime({ store: async () => store, nudges });
  const relay = await listen(
    async (request) => {
      const given = Buffer.from(request.headers.get("authorization") ?? "");
      const known = given.length === expected.length && timingSafeEqual(given, expected);
      if (!known) return new Response(null, { status: 401 });
      return (await answerBackups(store, request)) ?? runtime(request, OPERATOR);
    },
    "127.0.0.1",
    0,
  );
  relay.server.unref();
  // A restore is one request, however large.
  relay.server.requestTimeout = 0;
  const file = addressFile(folder);
  await writeFile(`${file}.new`, JSON.stringify({ url: relay.url, key }), { mode: 0o600 });
  await rename(`${file}.new`, file);
  return async () => {
    await rm(file, { force: true });
    await relay.close();
  };
}

/**
 * A client for the server that has the folder open. Undefined if the process that has it is not a
 * server, or is not ready yet.
 */
export async function findRelay(folder: string) {
  try {
    const address = JSON.parse(await readFile(addressFile(folder), "utf8"));
    const client = createClient(address);
    await client("GET /v1/kinds", {}, { signal: AbortSignal.timeout(BUSY_MS) });
    return { client, backups: relayedBackups(address) };
  } catch {
    return undefined;
  }
}
