import { type Db, PgBoss } from "pg-boss";
import { QUEUE_SCHEMA } from "../jobs/table.ts";
import { logFailure } from "../log.ts";
import { migrate } from "./migrate.ts";
import type { Store } from "./store.ts";

interface Driver extends Pick<Store, "db" | "forRecall" | "snapshot" | "maintain" | "beforePause" | "disk" | "close"> {
  backend: "postgres" | "pglite";
  forQueue: Db;
}

/**
 * pg-boss sets timers even with supervision off. They would keep a finished process alive, and wake
 * a frozen serverless instance's pool.
 */
const NO_TIMERS = { now: Date.now, setTimeout() {}, clearTimeout() {}, setInterval() {}, clearInterval() {} };

/** Migrates a freshly connected database and starts its queue. Closes the driver if either fails. */
export async function startStore(driver: Driver): Promise<Store> {
  const queue = new PgBoss({
    db: driver.forQueue,
    backend: driver.backend,
    schema: QUEUE_SCHEMA,
    // `migrate` has created it.
    createSchema: false,
    // The distiller's polling drives the upkeep, since a serverless host has no timers.
    supervise: false,
    schedule: false,
    registerInstance: false,
    clock: NO_TIMERS,
    // Its spans record the messages of errors.
    openTelemetry: { enabled: false },
  });
  queue.on("error", (error) => logFailure("The queue failed", error));
  const close = async () => {
    await queue.stop();
    await driver.close();
  };
  try {
    await migrate(driver.db);
    // pg-boss's lock makes a second installer wait, but it can then miss the first one's schema and fail.
    await queue.start().catch(() => queue.start());
  } catch (error) {
    await close();
    throw error;
  }
  const { backend, forQueue, ...access } = driver;
  return { ...access, queue, changes: { count: 0, isSoleWriter: backend === "pglite" }, close };
}
