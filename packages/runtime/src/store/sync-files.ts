import { closeSync, fsyncSync, openSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** Windows cannot sync a directory, and NTFS journals its entries anyway. */
export const CAN_SYNC_DIRECTORIES = process.platform !== "win32";

function syncPath(path: string, flags: string) {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Makes a directory's entries survive a power cut. Syncing a new or renamed file does not keep its name. */
export function syncDirectory(path: string) {
  if (CAN_SYNC_DIRECTORIES) syncPath(path, "r");
}

export function syncTree(path: string) {
  if (!statSync(path).isDirectory()) return syncPath(path, "r+");
  for (const name of readdirSync(path)) syncTree(join(path, name));
  syncDirectory(path);
}
