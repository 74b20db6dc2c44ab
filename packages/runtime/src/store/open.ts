import { resolve } from "node:path";
import type { Store } from "./store.ts";

export type Location = { url: string } | { folder: string };

export function locationFrom(env: Record<string, string | undefined>): Location {
  if (env.DATABASE_URL) return { url: env.DATABASE_URL };
  return { folder: resolve(/* turbopackIgnore: true */ env.OVERRULE_DATA_DIR || ".overrule") };
}

/** Loads only the driver that is needed. */
export async function openStore(location: Location): Promise<Store> {
  if ("url" in location) return (await import("./postgres.ts")).openPostgres(location.url);
  return (await import("./embedded.ts")).openEmbedded(location.folder);
}
