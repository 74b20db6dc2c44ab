import { fsyncSync } from "node:fs";
import type { Extension, PGlite } from "@electric-sql/pglite";
import { isDiskFull } from "./disk.ts";
import { startInSteps } from "./start-in-steps.ts";
import { CAN_SYNC_DIRECTORIES } from "./sync-files.ts";
import { requireUnbundled } from "./unbundled.ts";

/** The parts of PGlite's Emscripten file system that are changed here. PGlite is pinned, and tests watch the effect. */
interface FileSystem {
  FS: { isDir(mode: number): boolean };
  NODEFS: {
    tryFSOperation<Result>(operation: () => Result): Result;
    stream_ops: { fsync?(stream: { nfd: number; node: { mode: number } }): number };
  };
}

export interface Engine {
  client: PGlite;
  /** Set once Postgres has panicked, as it does when it cannot write or sync its WAL. Only a restart recovers from that. */
  crash?: Error;
  close(): Promise<void>;
}

const load = () => requireUnbundled<typeof import("@electric-sql/pglite")>("@electric-sql/pglite");
const withCode = (code: string, message: string) => Object.assign(new Error(message), { code });

/** Makes the files of an empty database, without syncing them. */
export const createFiles = async (files: string) => (await load().PGlite.create(files)).close();

/** Starts PGlite so that what it commits is on the disk. By itself it starts Postgres with `-F`, and ignores `fsync`. */
export async function startEngine(files: string, onDiskFull: () => void): Promise<Engine> {
  const { PGlite } = load();
  let crash: Error | undefined;
  let wasFull = false;
  let isWritable = true;

  function patch({ FS, NODEFS }: FileSystem) {
    const { tryFSOperation } = NODEFS;
    NODEFS.tryFSOperation = (operation) =>
      tryFSOperation(() => {
        if (!isWritable) throw withCode("EIO", "The embedded database has stopped.");
        try {
          return operation();
        } catch (error) {
          if (!isDiskFull(error)) throw error;
          wasFull = true;
          onDiskFull();
          // Postgres recognizes only ENOSPC as a full disk.
          throw withCode("ENOSPC", "The disk is full.");
        }
      });
    NODEFS.stream_ops.fsync = ({ nfd, node }) => {
      if (CAN_SYNC_DIRECTORIES || !FS.isDir(node.mode)) NODEFS.tryFSOperation(() => fsyncSync(nfd));
      return 0;
    };
  }
  function onAbort() {
    crash ??= withCode(wasFull ? "53100" : "57P02", "The embedded database has stopped.");
    isWritable = false;
  }
  const durable: Extension = {
    name: "durable",
    async setup(pglite, options) {
      await startInSteps(pglite as PGlite, options);
      return { emscriptenOpts: { ...options, preRun: [...options.preRun, patch], onAbort } };
    },
  };

  // PGlite catches an abort and carries on, so a commit that was never written could look like one that was.
  class Guarded extends PGlite {
    override execProtocolRawSync(message: Uint8Array) {
      if (crash) throw crash;
      const answer = super.execProtocolRawSync(message);
      if (crash) throw crash;
      return answer;
    }
  }
  const settings = [
    // Emscripten's `fdatasync`, the default, does nothing and cannot be replaced.
    "wal_sync_method=fsync",
    // A recycled WAL file would keep erased data until it is overwritten.
    "wal_recycle=off",
    // `analyze` then samples 3,000 rows in place of 30,000, which is quick enough to run between two recalls.
    "default_statistics_target=10",
  ];
  const client = new Guarded(files, {
    extensions: { durable },
    startParams: [...PGlite.defaultStartParams.filter((flag) => flag !== "-F"), ...settings.flatMap((s) => ["-c", s])],
  });

  /** Closes the files with no shutdown checkpoint, so that the next start replays the WAL. */
  function abandon() {
    isWritable = true;
    client.Module?.FS.quit();
  }
  // A Postgres that fails to start sets the exit code of the whole process.
  const { exitCode } = process;
  await client.waitReady.catch((error) => {
    process.exitCode = exitCode;
    abandon();
    throw wasFull ? withCode("53100", "The embedded database cannot start on a full disk.") : error;
  });
  return {
    client,
    get crash() {
      return crash;
    },
    close: async () => (crash ? abandon() : client.close()),
  };
}
