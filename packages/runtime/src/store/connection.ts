import type { PGlite, Transaction } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { log, logFailure } from "../log.ts";
import type { Disk } from "./disk.ts";
import { startEngine } from "./engine.ts";
import { giveWay } from "./give-way.ts";
import type { Database } from "./store.ts";

/** A start takes a good part of a second, so one that failed is not tried for every request. */
const RESTART_MS = 5000;

export type Connection = Awaited<ReturnType<typeof connect>>;

const asDatabase = (client: object): Database => drizzle({ client: client as PGlite, casing: "snake_case" });

const givingWay = (tx: Transaction) => ({
  query: (...args: Parameters<Transaction["query"]>) => giveWay().then(() => tx.query(...args)),
});

/** The embedded database's one connection. It gives way to other requests between queries, and restarts after a crash. */
export async function connect(files: string, disk: Disk) {
  let engine = await startEngine(files, disk.noteFull);
  let restarting: Promise<void> | undefined;
  let failedAt: number | undefined;
  let isClosed = false;

  async function restart(crash: Error) {
    if (failedAt === undefined) {
      logFailure("The embedded database stopped", crash);
      await engine.close();
    } else if (performance.now() - failedAt < RESTART_MS || (await disk.isFull())) throw crash;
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
    if (engine.crash && !isClosed) {
      restarting ??= restart(engine.crash).finally(() => {
        restarting = undefined;
      });
      await restarting;
    }
    return engine.client;
  }

  const inTurn = () => giveWay().then(running);
  const client = {
    query: async (...args: Parameters<PGlite["query"]>) => (await inTurn()).query(...args),
    exec: async (text: string) => (await inTurn()).exec(text),
    transaction: async (work: (tx: object) => Promise<unknown>) =>
      (await inTurn()).transaction((tx) => work(givingWay(tx))),
  } as Pick<PGlite, "query" | "exec" | "transaction">;

  let openSnapshot: Transaction | undefined;
  return {
    client,
    db: asDatabase(client),
    /** Gives way to nothing. While a snapshot holds the connection nothing can change, so it reads from that. */
    forRecall: asDatabase({
      query: async (...args: Parameters<PGlite["query"]>) => {
        const direct = await running();
        return (openSnapshot ?? direct).query(...args);
      },
    }),
    snapshot: async <Result>(read: (tx: Database) => Promise<Result>) =>
      (await inTurn()).transaction(async (tx) => {
        await tx.exec("set transaction read only");
        openSnapshot = tx;
        return read(asDatabase(givingWay(tx))).finally(() => {
          openSnapshot = undefined;
        });
      }),
    async close() {
      isClosed = true;
      await restarting?.catch(() => {});
      if (failedAt === undefined) await engine.close();
    },
  };
}
