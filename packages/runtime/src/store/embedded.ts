import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { OverruleError } from "@overrule/core";
import { fromPglite } from "pg-boss";
import { connect } from "./connection.ts";
import { diskFull, folderDisk, isDiskFull } from "./disk.ts";
import { createFiles } from "./engine.ts";
import { requireKnownFormat } from "./folder-format.ts";
import { lockFolder } from "./folder-lock.ts";
import { requirePersistentDisk } from "./persistent-disk.ts";
import { startStore } from "./start.ts";
import type { Store } from "./store.ts";
import { syncDirectory, syncTree } from "./sync-files.ts";
import { startAutovacuum } from "./vacuum.ts";

/** Opens the embedded database in `folder`, or throws `folder_in_use`. */
export async function openEmbedded(folder: string): Promise<Store> {
  requirePersistentDisk(folder, process.env);
  const unlock = lockFolder(folder);
  const disk = folderDisk(folder);
  try {
    await requireKnownFormat(folder);
    const files = join(folder, "postgres");
    if (!existsSync(files)) await create(files);
    const { client, ...connection } = await connect(files, disk);
    const store = await startStore({ ...connection, disk, backend: "pglite", forQueue: fromPglite(client) });
    const stopVacuuming = startAutovacuum(client, folder, store);
    return { ...store, close: () => stopVacuuming().then(store.close).finally(unlock) };
  } catch (error) {
    unlock();
    if (OverruleError.is(error)) throw error;
    // PGlite's own errors do not tell why a new database could not be written.
    throw isDiskFull(error) || (await disk.isFull()) ? diskFull() : error;
  }
}

/** Created under a temporary name and then renamed: a kill or a power cut during the first start would leave a folder that never opens. */
async function create(files: string) {
  const temporary = `${files}.new`;
  await rm(temporary, { recursive: true, force: true });
  await createFiles(temporary);
  syncTree(temporary);
  await rename(temporary, files);
  syncDirectory(dirname(files));
}
