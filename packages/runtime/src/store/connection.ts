import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import type { PGlite, Transaction } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { log, logFailure } from "../log.ts";
import type { Disk } from "./disk.ts";
import { startEngine } from "./engine.ts";
import { yieldToEventLoop } from "./event-loop.ts";
import type { Database, Store } from "./store.ts";
import { threadStarter } from "./unbundled.ts";

/** The minimum delay between restart attempts, since each takes most of a second. */
const RESTART_BACKOFF_MS = 5000;
/** With a table larger than this, one statement of maintenance can keep a recall waiting for too long. */
const LARGE_BYTES = 2 * 2 ** 20;
const LARGE_TABLES = "select from pg_class where relkind = 'r' and pg_total_relation_size(oid) > $1";

const asDatabase = (client: object): Database => drizzle({ client: client as PGlite, casing: "snake_case" });

const yielding = (tx: Transaction) => ({
  query: (...args: Parameters<Transaction["query"]>) => yieldToEventLoop().then(() => tx.query(...args)),
});

/** The embedded database's one connection. It yields to other requests between queries, and restarts after a crash. */
export async function connect(files: string, disk: Disk) {
  let engine = await startEngine(files, disk.noteFull);
  let restarting: Promise<void> | undefined;
  let failedAt: number | undefined;
  let isClosed = false;
  /** Pending while the maintenance thread has the database. It never rejects. */
  let maintenance: Promise<void> | undefined;
  const beforePause: NonNullable<Store["beforePause"]> = new Set();

  async function restart(crash: Error) {
    if (failedAt === undefined) {
      logFailure("The embedded database stopped", crash);
      await engine.close();
    } else if (performance.now() - failedAt < RESTART_BACKOFF_MS || (await disk.isFull())) throw crash;
    try {
      engine = await startEngine(files, disk.noteFull);
      failedAt = undefined;
      log.info("The embedded database has restarted");
    } catch (error) {
      failedAt = performance.now();
      logFailure("The embedded database could not restart", error);
      throw crash;
    }
  }

  async function running() {
    while (maintenance) await maintenance;
    if (isClosed) throw Object.assign(new Error("The embedded database has been closed."), { code: "57P01" });
    if (engine.crash) {
      restarting ??= restart(engine.crash).finally(() => {
        restarting = undefined;
      });
      await restarting;
    }
    return engine.client;
  }

  const afterYield = () => yieldToEventLoop().then(running);
  const client = {
    query: async (...args: Parameters<PGlite["query"]>) => (await afterYield()).query(...args),
    exec: async (text: string) => (await afterYield()).exec(text),
    transaction: async (work: (tx: object) => Promise<unknown>) =>
      (await afterYield()).transaction((tx) => work(yielding(tx))),
  } as Pick<PGlite, "query" | "exec" | "transaction">;

  /** Closes the database, runs `work` on its files, and reopens it. Queries wait until then. */
  async function whileClosed(work: () => Promise<unknown>) {
    // Lets a caller that has just obtained the client queue its query before the close.
    await setImmediate();
    await engine.close();
    try {
      await work();
    } finally {
      try {
        engine = await startEngine(files, disk.noteFull);
      } catch (error) {
        engine = { ...engine, crash: error as Error };
        failedAt = performance.now();
      }
    }
  }

  async function maintain(statements: string[]) {
    const startThread = threadStarter("maintenance");
    if (!startThread || (await client.query(LARGE_TABLES, [LARGE_BYTES])).rows.length === 0) {
      for (const statement of statements) await client.exec(statement);
      return;
    }
    for (const callbackRef of beforePause) {
      const prepare = callbackRef.deref();
      if (prepare) await prepare();
      else beforePause.delete(callbackRef);
    }
    do await running();
    while (maintenance);
    const work = whileClosed(async () => {
      const thread = startThread({ files, statements });
      const exited = new Promise((resolve) => thread.once("exit", resolve));
      await once(thread, "exit").finally(() => exited);
    });
    maintenance = work
      .catch(() => {})
      .then(() => {
        maintenance = undefined;
      });
    await work;
  }

  let openSnapshot: Transaction | undefined;
  return {
    client,
    db: asDatabase(client),
    maintain,
    beforePause,
    /**
     * Never yields. An open snapshot holds the only connection and nothing can change, so queries
     * use its transaction.
     */
    forRecall: asDatabase({
      query: async (...args: Parameters<PGlite["query"]>) => {
        // Maintenance may itself be waiting for the snapshot to end.
        const direct = openSnapshot ?? (await running());
        return (openSnapshot ?? direct).query(...args);
      },
    }),
    snapshot: async <Result>(read: (tx: Database) => Promise<Result>) =>
      (await afterYield()).transaction(async (tx) => {
        await tx.exec("set transaction read only");
        openSnapshot = tx;
        return read(asDatabase(yielding(tx))).finally(() => {
          openSnapshot = undefined;
        });
      }),
    async close() {
      isClosed = true;
      await maintenance;
      await restarting?.catch(() => {});
      if (failedAt === undefined) await engine.close();
    },
  };
}
