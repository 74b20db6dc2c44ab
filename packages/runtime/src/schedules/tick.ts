import { schedules } from "@overrule/db";
import { and, lte, or, sql } from "drizzle-orm";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { leasesOf } from "../jobs/leases.ts";
import { openJobs } from "../jobs/queue.ts";
import type { JobType } from "../jobs/table.ts";
import { logFailure } from "../log.ts";
import { nextAfter } from "./cron.ts";
import { FAILING_AFTER } from "./failing.ts";
import { isRow, type ScheduleRow, storedSchedules } from "./stored.ts";
import { SCHEDULES, schedulesOf } from "./table.ts";

const MINUTE_MS = 60_000;
/** A run with no heartbeat for this long counts as crashed. */
const LEASE_MINUTES = 10;
const MAX_BACKOFF_MINUTES = 60;

const minutesAfter = (time: Date, minutes: number) => new Date(time.getTime() + minutes * MINUTE_MS);

/** Runs what is due, once however many times were missed. With nothing due it costs one query. Not for a transaction. */
export async function tick(outer: Context) {
  const { tenant, now } = outer;
  // Scheduled work runs without the caller's roles.
  const context = { ...outer, caller: { tenant, roles: [], server: true, key: "schedule" } };
  const ran = [];
  for (const row of await storedSchedules(context)) {
    const isDue = row.dueAt <= now || (row.retryAt !== null && row.retryAt <= now);
    const outcome = isDue && schedulesOf(context).has(row.name) && (await runUnderLease(context, row));
    if (outcome) ran.push({ name: row.name, outcome });
  }
  return { ran };
}

/** The queue only keeps two runs from overlapping. When to retry is in the schedule's row, by the runtime's clock. */
const jobTypeOf = (schedule: string): JobType => ({
  name: schedule,
  queue: { policy: "exclusive", retryLimit: 0 },
  leaseSeconds: () => LEASE_MINUTES * 60,
});

async function runUnderLease(context: Context, due: ScheduleRow) {
  const { db, queue, tenant, now } = context;
  // If instances race, only one updates the row. If it crashes, `retryAt` makes the schedule due
  // again.
  const [row] = await db
    .update(schedules)
    .set({ dueAt: nextAfter(due, now), retryAt: minutesAfter(now, LEASE_MINUTES) })
    .where(and(isRow(due), or(lte(schedules.dueAt, now), lte(schedules.retryAt, now))))
    .returning();
  if (!row) return undefined;

  const type = jobTypeOf(row.name);
  const leases = leasesOf(context, type, tenant);
  // This also ends the lease of a run that crashed, which would keep a new job from being enqueued.
  let { job } = await leases.next();
  if (!job) {
    await (await openJobs(queue, tenant, type)).enqueue(db);
    ({ job } = await leases.next());
  }
  if (!job) return undefined;
  try {
    return await leases.renewDuring(job, () => run(context, row));
  } finally {
    await leases
      .finish(job, "done")
      .catch((error) => logFailure(`The lease of "${row.name}" could not be ended`, error));
  }
}

async function run(context: Context, row: ScheduleRow) {
  const { db, now } = context;
  const set = (change: Partial<ScheduleRow>) => db.update(schedules).set(change).where(isRow(row));
  const lastRunCrashed = row.startedAt !== null;
  if (lastRunCrashed) await countFailure(context, row);
  await set({ startedAt: now });

  let isUnfinished: boolean;
  try {
    isUnfinished = (await SCHEDULES.get(row.name)?.work(context)) === "unfinished";
  } catch (error) {
    logFailure(`The schedule "${row.name}" failed`, error);
    const backoff = Math.min(2 ** ((await countFailure(context, row)) - 1), MAX_BACKOFF_MINUTES);
    await set({ startedAt: null, retryAt: minutesAfter(now, backoff) });
    return "failed" as const;
  }
  await set({ startedAt: null, retryAt: isUnfinished ? now : null, succeededAt: now, failures: 0 });
  return isUnfinished ? ("unfinished" as const) : ("done" as const);
}

async function countFailure(context: Context, row: ScheduleRow) {
  const [{ failures } = row] = await context.db
    .update(schedules)
    .set({ failures: sql`${schedules.failures} + 1`, failedAt: context.now })
    .where(isRow(row))
    .returning();
  if (failures === FAILING_AFTER) await record(context, "schedule.failing", { schedule: row.name, failures });
  return failures;
}
