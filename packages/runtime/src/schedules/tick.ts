import { createHash } from "node:crypto";
import { schedules } from "@overrule/db";
import { and, lte, or, sql } from "drizzle-orm";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { logFailure } from "../log.ts";
import { nextAfter } from "./cron.ts";
import { FAILING_AFTER } from "./failing.ts";
import { itself, type ScheduleRow, storedSchedules } from "./stored.ts";
import { SCHEDULES, schedulesOf } from "./table.ts";

const MINUTE_MS = 60_000;
/** A run that is not heard of for this long counts as cut off. */
const LEASE_MINUTES = 10;
const LONGEST_PAUSE_MINUTES = 60;

const minutesAfter = (time: Date, minutes: number) => new Date(time.getTime() + minutes * MINUTE_MS);

/** Runs what is due, once however many times were missed. With nothing due it costs one query. Not for a transaction. */
export async function tick(outer: Context) {
  const { tenant, now } = outer;
  // Scheduled work runs without the caller's roles.
  const context = { ...outer, caller: { tenant, roles: [], server: true, key: "schedule" } };
  const ran = [];
  for (const row of await storedSchedules(context)) {
    const isDue = row.dueAt <= now || (row.retryAt !== null && row.retryAt <= now);
    const claimed = isDue && schedulesOf(context).has(row.name) && (await claim(context, row));
    const outcome = claimed && (await run(context, claimed));
    if (outcome) ran.push({ name: row.name, outcome });
  }
  return { ran };
}

/** Of instances that race, one gets the row. Should it die, `retryAt` brings the run back. */
async function claim({ db, now }: Context, row: ScheduleRow) {
  const [claimed] = await db
    .update(schedules)
    .set({ dueAt: nextAfter(row, now), retryAt: minutesAfter(now, LEASE_MINUTES) })
    .where(and(itself(row), or(lte(schedules.dueAt, now), lte(schedules.retryAt, now))))
    .returning();
  return claimed;
}

/** The schedule's one job, unless an earlier run still holds it. */
async function lease({ queue, tenant }: Context, schedule: string) {
  const name = `${schedule}_${createHash("sha256").update(tenant).digest("hex").slice(0, 32)}`;
  await queue.createQueue(name, {
    policy: "exclusive",
    expireInSeconds: LEASE_MINUTES * 60,
    deleteAfterSeconds: 24 * 3600,
  });
  await queue.supervise(name, { reindex: false });
  await queue.send(name, {});
  // pg-boss goes by the database's clock. When to try again is decided here, by the runtime's.
  const [job] = await queue.fetch(name, { ignoreStartAfter: true });
  return job && { complete: () => queue.complete(name, job.id), fail: () => queue.fail(name, job.id) };
}

async function run(context: Context, row: ScheduleRow) {
  const { db, now } = context;
  const set = (change: Partial<ScheduleRow>) => db.update(schedules).set(change).where(itself(row));
  const job = await lease(context, row.name);
  if (!job) return undefined;
  const wasCutOff = row.startedAt !== null;
  if (wasCutOff) await countFailure(context, row);
  await set({ startedAt: now });

  let isUnfinished: boolean;
  try {
    isUnfinished = (await SCHEDULES.get(row.name)?.work(context)) === "unfinished";
  } catch (error) {
    logFailure(`The schedule "${row.name}" failed`, error);
    await job.fail();
    const pause = Math.min(2 ** ((await countFailure(context, row)) - 1), LONGEST_PAUSE_MINUTES);
    await set({ startedAt: null, retryAt: minutesAfter(now, pause) });
    return "failed" as const;
  }
  await set({ startedAt: null, retryAt: isUnfinished ? now : null, succeededAt: now, failures: 0 });
  await job.complete();
  return isUnfinished ? ("unfinished" as const) : ("done" as const);
}

async function countFailure(context: Context, row: ScheduleRow) {
  const [{ failures } = row] = await context.db
    .update(schedules)
    .set({ failures: sql`${schedules.failures} + 1`, failedAt: context.now })
    .where(itself(row))
    .returning();
  if (failures === FAILING_AFTER) await record(context, "schedule.failing", { schedule: row.name, failures });
  return failures;
}
