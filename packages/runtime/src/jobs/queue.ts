import { sql } from "drizzle-orm";
import { type DrizzleTransactionLike, fromDrizzle, type PgBoss } from "pg-boss";
import { asParameter } from "../store/parameter.ts";
import type { Database } from "../store/store.ts";
import { DISTILL } from "./distill.ts";
import { type JobType, queueName } from "./table.ts";

export type Jobs = Awaited<ReturnType<typeof openJobs>>;

/** Options that make a pg-boss call run in our transaction. */
export function inTransaction(tx: Database) {
  const { executeSql } = fromDrizzle(tx as DrizzleTransactionLike, sql);
  return { db: { executeSql: (text: string, values: unknown[] = []) => executeSql(text, values.map(asParameter)) } };
}

/** Creates a tenant's queue for a type of job, if it is missing. Not for use within a transaction. */
export async function openJobs(queue: PgBoss, tenant: string, type: JobType = DISTILL) {
  const name = queueName(type, tenant);
  await queue.createQueue(name, type.queue);
  // Fills pg-boss's cache of the queue. It would otherwise look it up outside the caller's transaction, which
  // deadlocks on PGlite's one connection.
  await queue.findJobs(name, { queued: true });

  return {
    /** Does nothing if the same job is already waiting. A job is about an adapter, a kind or the whole tenant. */
    async enqueue(tx: Database, kind?: string, adapter?: string) {
      const { retryLimit } = type.queue;
      await queue.send(
        name,
        { tenant, kind, adapter },
        { singletonKey: adapter ?? kind, retryLimit, ...inTransaction(tx) },
      );
    },
  };
}
