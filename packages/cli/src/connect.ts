import type { Client } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import type { Backups } from "@overrule/server";

/** The server that `OVERRULE_URL` and `OVERRULE_KEY` name, if they do. */
export async function namedServer() {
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
  const { createClient } = await import("@overrule/client");
  return createClient({ url, key, fetch: send });
}

/**
 * Runs `work` against `OVERRULE_URL` if set, else on the database directly, else through the server
 * that has the embedded database open.
 */
export async function connected<Result>(work: (client: Client) => Promise<Result>) {
  const named = await namedServer();
  if (named) return work(named);
  const { opened } = await import("./open-database.ts");
  return opened(({ client }) => work(client));
}

/** Connects for each call, so that the embedded database is not locked between calls. */
export const call: Client = (...request) => connected((client) => client(...request));

/** Runs `work` with direct access to the whole database, which no API key has. */
export async function atDatabase<Result>(work: (backups: Backups) => Promise<Result>) {
  if (process.env.OVERRULE_URL)
    throw new Error("This needs the database itself. Unset OVERRULE_URL, and set DATABASE_URL or OVERRULE_DATA_DIR.");
  const { opened } = await import("./open-database.ts");
  return opened(({ backups }) => work(backups));
}

/** Like `connected`, but answers from a folder of lessons if one is named. */
export async function connectedTo<Result>(folder: string | undefined, work: (client: Client) => Promise<Result>) {
  if (folder === undefined) return connected(work);
  const { clientOfFolder } = await import("./files/lesson-source.ts");
  return work(await clientOfFolder(folder));
}
