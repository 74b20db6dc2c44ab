import { randomUUID } from "node:crypto";
import { rm, statfs, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { OverruleError } from "@overrule/core";
import { sql } from "drizzle-orm";
import type { Database } from "./store.ts";

const WAL_FILE_BYTES = 16 * 2 ** 20;
/** Postgres stops if it cannot make its next WAL file. The rest is for small writes, such as the kill switch. */
const RESERVE_BYTES = WAL_FILE_BYTES + 4 * 2 ** 20;
const RETRY_MS = 1000;

export const DISK_FULL = {
  message: "The database's disk is full, so nothing new can be stored.",
  remedy: "Free some space or enlarge the disk. Overrule then carries on by itself, and what it has stored is safe.",
};

export const diskFull = () => new OverruleError(503, "disk_full", `${DISK_FULL.message} ${DISK_FULL.remedy}`);

/** Error codes for a full disk, a quota and a file size limit, then Postgres's code and our own. */
const FULL_CODES = ["ENOSPC", "EDQUOT", "EFBIG", "53100", "disk_full"];

export function isDiskFull(error: unknown): boolean {
  if (!(error instanceof Object)) return false;
  const { code, cause } = error as { code?: string; cause?: unknown };
  return FULL_CODES.includes(String(code)) || isDiskFull(cause);
}

export interface Disk {
  isFull(): Promise<boolean>;
  /** Reports a write that failed for want of space. The disk then counts as full until a trial write succeeds. */
  noteFull(): void;
}

function watchDisk(tryWriting: () => Promise<unknown>, isLow = async () => false): Disk {
  let failedAt: number | undefined;
  let trial: Promise<unknown> | undefined;
  const noteFull = () => {
    failedAt = performance.now();
  };
  async function runTrial() {
    const isStillFull = await tryWriting().then(() => false, isDiskFull);
    failedAt = isStillFull ? performance.now() : undefined;
    trial = undefined;
  }
  return {
    noteFull,
    async isFull() {
      if (await isLow()) return true;
      if (failedAt !== undefined && performance.now() - failedAt > RETRY_MS) trial ??= runTrial();
      await trial;
      return failedAt !== undefined;
    },
  };
}

/** The disk of the embedded database. A quota does not show in its free space, only in writes that fail. */
export function folderDisk(folder: string) {
  const file = join(folder, "space-test");
  return watchDisk(
    () => writeFile(file, Buffer.alloc(WAL_FILE_BYTES), { flush: true }).finally(() => rm(file, { force: true })),
    () =>
      statfs(folder).then(
        // Some network and FUSE file systems report no size at all.
        ({ blocks, bavail, bsize }) => blocks > 0 && bavail * bsize < RESERVE_BYTES,
        () => false,
      ),
  );
}

/** The disk of a Postgres server, which does not tell its free space. */
export const serverDisk = (db: Database) =>
  watchDisk(() =>
    db.transaction(async (tx) => {
      const table = sql`overrule.${sql.identifier(`space_test_${randomUUID()}`)}`;
      await tx.execute(sql`create unlogged table ${table} as select repeat('x', 1000) from generate_series(1, 1000)`);
      await tx.execute(sql`drop table ${table}`);
    }),
  );

/** Call it before work that grows the database. Refusing early keeps the database up for recall. */
export async function requireDiskSpace({ disk }: { disk: Disk }) {
  if (await disk.isFull()) throw diskFull();
}
