import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { OverruleError } from "@overrule/core";
import { syncDirectory } from "./sync-files.ts";
import { requireUnbundled } from "./unbundled.ts";

function makeFolder(folder: string) {
  const outermost = mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (let made = folder; outermost && made.length >= outermost.length; made = dirname(made))
    syncDirectory(dirname(made));
}

/**
 * PGlite lets a second process open its folder, and then loses rows. An operating system lock is
 * released when its holder is killed, and never taken from a holder that is only slow.
 */
export function lockFolder(folder: string) {
  // Pinned to 1.5.1: 1.6 crashes Node 20 when it is loaded.
  const { tryLock } = requireUnbundled<{ tryLock(descriptor: number): boolean }>("fs-native-extensions");
  makeFolder(resolve(/* turbopackIgnore: true */ folder));
  const descriptor = openSync(join(folder, "lock"), "a");
  if (tryLock(descriptor)) return () => closeSync(descriptor);
  closeSync(descriptor);
  throw new OverruleError(
    503,
    "folder_in_use",
    `Another process has the embedded database in ${folder} open. Stop it, set OVERRULE_DATA_DIR to another folder, or use Postgres (DATABASE_URL) for several processes.`,
  );
}
