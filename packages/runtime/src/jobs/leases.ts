import type { Lease } from "@overrule/client";
import { EVERY_TENANT, OverruleError } from "@overrule/core";
import { and, eq, inArray, ne, sql } from "drizzle-orm";
import type { Caller } from "../context.ts";
import type { Store } from "../store/store.ts";
import { inTransaction } from "./queue.ts";
import { isUnfinished, type JobRow, type JobType, job, jobsOf, type Outcome } from "./table.ts";

/** How many of the oldest jobs a worker tries, since other workers may take them first. */
const CANDIDATES = 10;

export type Leased = Lease & JobRow["data"] & { seconds: number };

/** The tenant whose jobs and schedules a caller may run, or `EVERY_TENANT`. */
export const tenantScopeOf = ({ operator, tenant }: Caller) => (operator ? EVERY_TENANT : tenant);

/**
 * The one way in which background work is leased. A lease is a job's id and attempt, so the attempt is a fencing token:
 * a worker whose lease has expired can no longer renew or finish it. Not for use within a transaction.
 */
export function leasesOf({ db, queue }: Pick<Store, "db" | "queue">, type: JobType, tenantScope: string) {
  const inScope = and(jobsOf(type, tenantScope), isUnfinished);

  /** Leases the oldest job that is ready. `busy` says whether there may be more to do soon. */
  async function next(): Promise<{ job: Leased | null; busy: boolean }> {
    const running = await db
      .select({ row: job, sinceHeartbeat: sql`extract(epoch from now() - ${job.heartbeatOn})`.mapWith(Number) })
      .from(job)
      .where(and(inScope, eq(job.state, "active")));
    for (const { row, sinceHeartbeat } of running) {
      if (sinceHeartbeat > type.leaseSeconds(row.retryCount + 1)) await endAttempt(row, "lease_lost");
    }

    const isKeyFree = sql`not exists (select from ${job} other where other.state = 'active'
      and other.policy = ${type.queue.policy} and other.name = job.name and other.singleton_key = job.singleton_key)`;
    const ready = await db
      .select({ name: job.name })
      .from(job)
      .where(and(inScope, ne(job.state, "active"), sql`${job.startAfter} <= now()`, isKeyFree))
      .orderBy(job.createdOn)
      .limit(CANDIDATES);
    for (const { name } of ready) {
      const [taken] = await queue.fetch<JobRow["data"]>(name);
      if (!taken) continue;
      const attempt = taken.retryCount + 1;
      return { job: { id: taken.id, attempt, ...taken.data, seconds: type.leaseSeconds(attempt) }, busy: true };
    }
    return { job: null, busy: running.length + ready.length > 0 };
  }

  /** Records a heartbeat and returns the job, or throws `lease_lost`. */
  async function renew({ id, attempt }: Lease) {
    const [row] = await db
      .select()
      .from(job)
      .where(and(inScope, eq(job.id, id), eq(job.state, "active"), eq(job.retryCount, attempt - 1)));
    if (row && (await queue.touch(row.name, { id, retryCount: row.retryCount })).affected > 0) return row;
    throw new OverruleError(409, "lease_lost", "That lease has ended, or was never yours. Lease the next job.");
  }

  /** Renews a lease for as long as `work` runs in this process. */
  async function renewDuring<Result>(leased: Leased, work: () => Promise<Result>) {
    const heartbeat = setInterval(() => renew(leased).catch(() => {}), (leased.seconds * 1000) / 3).unref();
    return work().finally(() => clearInterval(heartbeat));
  }

  /** pg-boss does nothing if another attempt has begun since `row` was read. */
  async function endAttempt(row: JobRow, outcome: Outcome) {
    const { id, name, retryCount } = row;
    // Outside the transaction, for the reason given in `openJobs`.
    await queue.findJobs(name, { id });
    const hasEnded = await db.transaction(async (tx) => {
      const within = inTransaction(tx);
      const { affected } =
        outcome === "done"
          ? await queue.complete(name, { id, retryCount }, null, within)
          : await queue.fail(name, { id, retryCount }, { cause: outcome }, within);
      if (affected === 0) return false;
      // The worker died, not the job, so the retry needs no backoff.
      if (outcome === "lease_lost") await queue.update(name, undefined, { id, startAfter: "0 seconds", ...within });

      const sameKey = and(eq(job.name, name), sql`${job.singletonKey} is not distinct from ${row.singletonKey}`);
      const finished = await tx
        .select()
        .from(job)
        .where(and(sameKey, inArray(job.state, ["completed", "failed"])));
      // Keep only a key's last failure, until a job succeeds. pg-boss marks a job as failed early
      // if a retry of its key is already waiting, and that does not count as the last failure.
      const obsolete = finished.filter((other) => {
        if (outcome === "done") return true;
        return retryCount >= row.retryLimit ? other.id !== id : other.retryCount < other.retryLimit;
      });
      const ids = obsolete.map((other) => other.id);
      if (ids.length > 0) await queue.deleteJob(name, ids, within);
      return true;
    });
    if (hasEnded) type.onAttemptEnded?.(row, outcome);
  }

  /** Ends a lease, or throws `lease_lost`. A job that ends in an error is retried as its type says. */
  const finish = async (lease: Lease, outcome: "done" | "error") => endAttempt(await renew(lease), outcome);

  return { next, renew, renewDuring, finish };
}
