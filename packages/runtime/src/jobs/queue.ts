import { createHash } from "node:crypto";
import { sql } from "drizzle-orm";
import { type DrizzleTransactionLike, fromDrizzle, type PgBoss } from "pg-boss";
import type { Database } from "../store/store.ts";

const LEASE_SECONDS = 120;
const UPKEEP_MS = 30_000;

export type Jobs = Awaited<ReturnType<typeof openJobs>>;

/** A tenant's distil jobs. Each kind has at most one waiting and one running. */
export async function openJobs(queue: PgBoss, tenant: string) {
  const name = `distill_${createHash("sha256").update(tenant).digest("hex").slice(0, 32)}`;
  await queue.createQueue(name, {
    policy: "stately",
    expireInSeconds: LEASE_SECONDS,
    retryLimit: 5,
    retryDelay: 5,
    retryBackoff: true,
    deleteAfterSeconds: 24 * 3600,
  });
  // Fills pg-boss's cache of the queue. It would otherwise look it up outside the caller's transaction, and on
  // PGlite's one connection wait for ever.
  await queue.findJobs(name, { queued: true });
  let lastUpkeep = Number.NEGATIVE_INFINITY;

  return {
    async enqueue(tx: Database, kind: string) {
      await queue.send(name, { kind }, { singletonKey: kind, db: fromDrizzle(tx as DrizzleTransactionLike, sql) });
    },

    async lease(now: Date) {
      if (now.getTime() - lastUpkeep > UPKEEP_MS) {
        lastUpkeep = now.getTime();
        await queue.supervise(name, { reindex: false });
      }
      const [job] = await queue.fetch<{ kind: string }>(name);
      return job ? { id: job.id, kind: job.data.kind } : null;
    },

    /** pg-boss's own counts are as old as its last upkeep. */
    isBusy: async (db: Database) =>
      (await db.$count(sql`overrule_queue.job`, sql`name = ${name} and state = 'active'`)) > 0,

    async finish(id: string, failed: boolean) {
      await (failed ? queue.fail(name, id) : queue.complete(name, id));
    },
  };
}
