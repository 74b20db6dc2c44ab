import type { PreflightWarning } from "@overrule/client";
import { schedules, subscriptions } from "@overrule/db";
import { counted, listed } from "@overrule/language";
import { and, eq, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { DISTILL } from "../jobs/distill.ts";
import { job, jobsOf } from "../jobs/table.ts";
import { FAILING_AFTER } from "../schedules/failing.ts";
import { SCHEDULES, schedulesOf } from "../schedules/table.ts";

const MINUTE_MS = 60_000;
/** A running distiller leases a job within seconds. */
export const LATE_MINUTES = 15;
/** One period of the most frequent schedule, `nudges`. */
const OVERDUE_MINUTES = 5;

export const RUN_DISTILLER =
  "Run `overrule distill` with a distiller's key, or `overrule distill --once` on a schedule.";

const minutesSince = (at: Date, now: Date) => Math.floor((now.getTime() - at.getTime()) / MINUTE_MS);

function inWords(minutes: number) {
  if (minutes < 120) return counted(minutes, "minute");
  return minutes < 48 * 60 ? counted(Math.floor(minutes / 60), "hour") : counted(Math.floor(minutes / 1440), "day");
}

export type Jobs = Awaited<ReturnType<typeof unfinishedJobs>>;

/** Oldest first. A leased job with no recent heartbeat counts as waiting. */
export async function unfinishedJobs({ db, tenant, now }: Context, kind?: string) {
  const rows = await db
    .select()
    .from(job)
    .where(and(jobsOf(DISTILL, tenant), sql`${job.state} not in ('completed', 'cancelled')`))
    .orderBy(job.createdOn);
  const own = rows.filter(({ data }) => kind === undefined || data.kind === kind);
  const isWorkedOn = ({ state, heartbeatOn, startedOn, createdOn }: (typeof rows)[number]) =>
    state === "active" && minutesSince(heartbeatOn ?? startedOn ?? createdOn, now) < LATE_MINUTES;
  return {
    waiting: own.filter((row) => row.state !== "failed" && !isWorkedOn(row)),
    failed: own.filter(({ state }) => state === "failed"),
  };
}

function jobWarnings({ now }: Context, { waiting, failed }: Jobs) {
  const longest = waiting[0] ? minutesSince(waiting[0].createdOn, now) : 0;
  const kinds = listed([...new Set(failed.map(({ data }) => `"${data.kind}"`))], "and");
  return [
    longest >= LATE_MINUTES && {
      cause: "jobs_waiting",
      label: "Waiting jobs",
      message: `${counted(waiting.length, "distil job has", "distil jobs have")} been waiting${waiting.length > 1 ? ", the oldest" : ""} for ${inWords(longest)}.`,
      remedy: `${RUN_DISTILLER} If one runs, see \`overrule jobs list\`.`,
    },
    failed.length > 0 && {
      cause: "jobs_failed",
      label: "Failed jobs",
      message: `${counted(failed.length, "distil job has", "distil jobs have")} failed on every attempt, so nothing new is learned for ${kinds}.`,
      remedy: "See `overrule jobs list`. The distiller's log or the server's has the cause.",
    },
  ];
}

async function scheduleWarnings(context: Context) {
  const { db, tenant, now } = context;
  const stored = await db.select().from(schedules).where(eq(schedules.tenant, tenant)).orderBy(schedules.name);
  // Another process on this database may have channels that this one lacks, such as the host's
  // server when this is the CLI.
  const hasSubscribers = (await db.$count(subscriptions, eq(subscriptions.tenant, tenant))) > 0;
  const expected = hasSubscribers ? SCHEDULES : schedulesOf(context);
  const rows = stored.filter(({ name }) => expected.has(name));
  const overdue = rows.flatMap(({ name, dueAt, retryAt }) => {
    const minutes = minutesSince(retryAt && retryAt < dueAt ? retryAt : dueAt, now);
    return minutes >= OVERDUE_MINUTES ? `"${name}" by ${inWords(minutes)}` : [];
  });
  const failing = rows.flatMap(({ name, failures }) => (failures >= FAILING_AFTER ? `"${name}"` : []));
  return [
    overdue.length > 0 && {
      cause: "schedules_overdue",
      label: "Overdue schedules",
      message: `${counted(overdue.length, "schedule is", "schedules are")} overdue: ${listed(overdue, "and")}.`,
      remedy: "Keep `overrule distill` running, or have a cron service run `overrule schedules tick` every minute.",
    },
    failing.length > 0 && {
      cause: "schedules_failing",
      label: "Failing schedules",
      message: `${counted(failing.length, "schedule keeps", "schedules keep")} failing: ${listed(failing, "and")}.`,
      remedy: "See `overrule schedules list`. The server's log has the cause.",
    },
  ];
}

/** Background work that should have been done by now. */
export async function backlogWarnings(context: Context, jobs: Jobs): Promise<PreflightWarning[]> {
  const found = [...jobWarnings(context, jobs), ...(await scheduleWarnings(context))];
  return found.flatMap((warning) => (warning ? { ...warning, observedAt: context.now.toISOString() } : []));
}
