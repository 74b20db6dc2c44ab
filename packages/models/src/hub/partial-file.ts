import { randomUUID } from "node:crypto";
import { readdir, rename, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

/** A download that has written nothing for this long has ended, whichever machine it ran on. */
const ABANDONED_MS = 120_000;
const NO_OWNER = 0;

function isRunning(pid: number) {
  try {
    return pid !== NO_OWNER && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/**
 * A partial file that only the caller writes to. One that an earlier download left behind is taken over by renaming it,
 * which only one process can do. `version` keeps the parts of different uploads apart.
 */
export async function claimPartialFile(target: string, version: string) {
  const prefix = `${basename(target)}.${version}.`;
  const pathFor = (owner: number) => join(dirname(target), `${prefix}${owner}.${randomUUID()}.part`);
  const path = pathFor(process.pid);
  const release = () => rename(path, pathFor(NO_OWNER)).catch(() => {});

  for (const name of await readdir(dirname(target))) {
    if (!name.startsWith(prefix) || !name.endsWith(".part")) continue;
    try {
      const found = join(dirname(target), name);
      const { size, mtimeMs } = await stat(found);
      if (isRunning(Number.parseInt(name.slice(prefix.length), 10)) && Date.now() - mtimeMs < ABANDONED_MS) continue;
      await rename(found, path);
      return { path, size, release };
    } catch {
      // Another process took it first.
    }
  }
  await writeFile(path, "");
  return { path, size: 0, release };
}
