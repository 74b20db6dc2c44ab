import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { drizzle } from "drizzle-orm/pglite";
import { fromPglite } from "pg-boss";
import { requireKnownFormat } from "./folder-format.ts";
import { lockFolder } from "./folder-lock.ts";
import { requireLastingFolder } from "./lasting.ts";
import { startStore } from "./start.ts";
import type { Store } from "./store.ts";
import { unbundled } from "./unbundled.ts";
import { keepVacuumed } from "./vacuum.ts";

const openFiles = (files: string) =>
  unbundled<typeof import("@electric-sql/pglite")>("@electric-sql/pglite").PGlite.create(files);

/** Opens the embedded database in `folder`, or throws `folder_in_use`. */
export async function openEmbedded(folder: string): Promise<Store> {
  requireLastingFolder(folder, process.env);
  const unlock = lockFolder(folder);
  try {
    await requireKnownFormat(folder);
    const files = join(folder, "postgres");
    if (!existsSync(files)) await create(files);
    const client = await openFiles(files);
    // A log file that is used again would keep what was erased until it is overwritten.
    await client.exec("set wal_recycle = off");
    const store = await startStore({
      db: drizzle(client, { casing: "snake_case" }),
      backend: "pglite",
      forQueue: fromPglite(client),
      close: () => client.close(),
    });
    const stopVacuuming = keepVacuumed(client, folder);
    return { ...store, close: () => stopVacuuming().then(store.close).finally(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}

/** Made beside its place and renamed: a kill during the first start would leave a folder that never opens. */
async function create(files: string) {
  const draft = `${files}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await openFiles(draft)).close();
  await rename(draft, files);
}
