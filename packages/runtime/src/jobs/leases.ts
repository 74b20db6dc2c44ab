import type { Lease } from "@overrule/client";
import { EVERY_TENANT, OverruleError } from "@overrule/core";
import { and, eq, inArray, ne, sql } from "drizzle-orm";
import type { Caller, Context } from "../context.ts";
import { log } from "../log.ts";
import type { Store } from "../store/store.ts";
import { countAttempt } from "../telemetry.ts";
import { inTransaction, MOST_ATTEMPTS } from "./queue.ts";
import { job, live } from "./table.ts";

/** Other distillers may take the oldest jobs first. */
const CANDIDATES = 10;

type Queue = Pick<Store, "db" | "queue">;
type Row = typeof job.$inferSelect;
type Outcome = "done" | "error" | "lease_lost";

/** Whose jobs a caller sees. */
export const reachOf = ({ operator, tenant }: Caller) => (operator ? EVERY_TENANT : tenant);

/** Twice as long at each attempt: a search that keeps its process too busy to renew must still finish in the end. */
function leaseSeconds(retryCount: number) {
  const first = Number(process.env.OVERRULE_LEASE_SECONDS || 30);
  if (first >= 1 && first <= 86_400) return first * 2 ** retryCount;
  throw new OverruleError(503, "misconfigured", "OVERRULE_LEASE_SECONDS must be a number from 1 to 86400.");
}

/** Leases the oldest job within the caller's reach, after taking back those whose lease has run out. */
export async function leaseNext(context: Context) {
  const { db, queue } = context;
  const reach = reachOf(context.caller);
  const running = await db
    .select({ row: job, silent: sql`extract(epoch from now() - ${job.heartbeatOn})`.mapWith(Number) })
    .from(job)
    .where(live(reach, eq(job.state, "active")));
  for (const { row, silent } of running) {
    if (silent > leaseSeconds(row.retryCount)) await settle(context, row, "lease_lost");
  }

  const isKindFree = sql`not exists (select from ${job} other where other.state = 'active' and other.policy = 'stately'
    and other.name = job.name and other.singleton_key = job.singleton_key)`;
  const ready = await db
    .select({ name: job.name })
    .from(job)
    .where(live(reach, ne(job.state, "active"), sql`${job.startAfter} <= now()`, isKindFree))
    .orderBy(job.createdOn)
    .limit(CANDIDATES);
  for (const { name } of ready) {
    const [taken] = await queue.fetch<Row["data"]>(name);
    if (!taken) continue;
    const { id, data, retryCount } = taken;
    return { job: { id, attempt: retryCount + 1, ...data, seconds: leaseSeconds(retryCount) }, busy: true };
  }
  return { job: null, busy: running.length + ready.length > 0 };
}

/** Renews a lease and returns its job, or throws `lease_lost`. */
export async function renew({ db }: Queue, caller: Caller, { id, attempt }: Lease) {
  const [row] = await db
    .update(job)
    .set({ heartbeatOn: sql`now()` })
    .where(live(reachOf(caller), eq(job.id, id), eq(job.state, "active"), eq(job.retryCount, attempt - 1)))
    .returning();
  if (row) return row;
  throw new OverruleError(409, "lease_lost", "That lease has ended, or was never yours. Lease the next job.");
}

/** Ends an attempt. pg-boss does nothing if another attempt has begun since `row` was read. */
export async function settle({ db, queue }: Queue, row: Row, outcome: Outcome) {
  const { id, name, retryCount } = row;
  // Outside the transaction, for the reason given in `openJobs`.
  await queue.findJobs(name, { id });
  const isSettled = await db.transaction(async (tx) => {
    const { affected } =
      outcome === "done"
        ? await queue.complete(name, { id, retryCount }, null, inTransaction(tx))
        : await queue.fail(name, { id, retryCount }, { cause: outcome }, inTransaction(tx));
    if (affected === 0) return false;
    const ofKind = and(eq(job.name, name), eq(job.singletonKey, row.singletonKey));
    // The job may well be sound, so another distiller need not wait.
    if (outcome === "lease_lost")
      await tx
        .update(job)
        .set({ startAfter: sql`now()` })
        .where(and(ofKind, eq(job.id, id)));
    // Only a kind's last failure is kept, until a job of that kind succeeds.
    const isEnded = outcome === "done" || retryCount + 1 >= MOST_ATTEMPTS;
    const isOld = and(inArray(job.state, ["completed", "failed"]), outcome === "done" ? undefined : ne(job.id, id));
    const isSurplus = and(eq(job.state, "failed"), sql`${job.retryCount} + 1 < ${MOST_ATTEMPTS}`);
    await tx.delete(job).where(and(ofKind, isEnded ? isOld : isSurplus));
    return true;
  });
  if (!isSettled) return;
  countAttempt(outcome);
  if (outcome === "done") return;
  const about = { job: id, ...row.data, attempt: retryCount + 1, cause: outcome };
  if (about.attempt < MOST_ATTEMPTS) log.warn(about, "A distil job will be tried again");
  else log.error(about, "A distil job failed for the last time. See `overrule jobs list`");
}
