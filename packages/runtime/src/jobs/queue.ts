import { sql } from "drizzle-orm";
import { type DrizzleTransactionLike, fromDrizzle, type PgBoss } from "pg-boss";
import { asParameter } from "../store/parameter.ts";
import type { Database } from "../store/store.ts";
import { queueOf } from "./table.ts";

export const MOST_ATTEMPTS = 6;

export type Jobs = Awaited<ReturnType<typeof openJobs>>;

/** Has pg-boss act within our transaction. */
export function inTransaction(tx: Database) {
  const { executeSql } = fromDrizzle(tx as DrizzleTransactionLike, sql);
  return { db: { executeSql: (text: string, values: unknown[] = []) => executeSql(text, values.map(asParameter)) } };
}

/** A tenant's distil jobs. Each kind has at most one running, one waiting, and one waiting to be tried again. */
export async function openJobs(queue: PgBoss, tenant: string) {
  const name = queueOf(tenant);
  await queue.createQueue(name, {
    policy: "stately",
    retryLimit: MOST_ATTEMPTS - 1,
    retryDelay: 5,
    retryBackoff: true,
  });
  // Fills pg-boss's cache of the queue. It would otherwise look it up outside the caller's transaction, and on
  // PGlite's one connection wait for ever.
  await queue.findJobs(name, { queued: true });

  return {
    async enqueue(tx: Database, kind: string) {
      await queue.send(name, { tenant, kind }, { singletonKey: kind, ...inTransaction(tx) });
    },
  };
}
