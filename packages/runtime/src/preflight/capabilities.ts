import type { Preflight, PreflightCheck } from "@overrule/client";
import { DAY_MS } from "@overrule/core";
import { audit, dayTallies, lessonVersions } from "@overrule/db";
import { counted } from "@overrule/language";
import { and, eq, inArray, isNotNull, max, sum } from "drizzle-orm";
import type { Context } from "../context.ts";
import { logFailure } from "../log.ts";
import { DISK_FULL, isDiskFull } from "../store/disk.ts";
import { type Jobs, LATE_MINUTES, RUN_DISTILLER } from "./backlog.ts";
import { lastSeenTimes, recordLastSeen } from "./last-seen.ts";

const QUIET_DAYS = 7;

type Time = Date | null | undefined;

const latest = (...times: Time[]) => times.reduce((a, b) => (a && (!b || a > b) ? a : b), null);

const check = (
  state: PreflightCheck["state"],
  at: Time,
  message: string,
  remedy: string | null = null,
): PreflightCheck => ({
  state,
  observedAt: at?.toISOString() ?? null,
  message,
  remedy,
});

const isOlder = (at: Date, now: Date, ms: number) => now.getTime() - at.getTime() > ms;

function eventStream(now: Date, at: Time) {
  const remedy =
    "Mount `overrule.middleware` on the agent and `CaptureProvider` in the page, or call `overrule.record`. People must also have consented to capture.";
  if (!at) return check("missing", at, "No proposal has come from a running agent. Imports do not count.", remedy);
  if (isOlder(at, now, QUIET_DAYS * DAY_MS))
    return check("doubtful", at, `No proposal has come from the agent for over ${QUIET_DAYS} days.`, remedy);
  return check("ok", at, "The agent's proposals are arriving.");
}

function store(isWritable: boolean, isFull: boolean, at: Time) {
  if (isFull) return check("missing", at, DISK_FULL.message, DISK_FULL.remedy);
  if (isWritable) return check("ok", at, "The database took a write.");
  const remedy =
    "Check that `DATABASE_URL` names the primary, with a user who may write. The server's log has the cause.";
  return check("missing", at, "The database refused a write.", remedy);
}

function proposer(now: Date, at: Time, decidedAt: Time, jobs: number) {
  const remedy = RUN_DISTILLER;
  if (!at) return check("missing", at, "No distiller has asked for work, so no lesson is proposed.", remedy);
  if ((jobs > 0 || (decidedAt && decidedAt > at)) && isOlder(at, now, LATE_MINUTES * 60_000)) {
    const waiting = jobs > 0 ? counted(jobs, "job is", "jobs are") : "Decisions are";
    const message = `${waiting} waiting, and no distiller has asked for work for over ${LATE_MINUTES} minutes.`;
    return check("doubtful", at, message, remedy);
  }
  return check("ok", at, "A distiller asked for work or proposed a lesson. Only a person can make one active.");
}

function replayCases(at: Time, cases: number, corrections: number, accepted: number) {
  const remedy = "Capture accepted proposals as well as corrections, or load past decisions with `overrule import`.";
  if (cases < 2) {
    const stored = cases === 0 ? "No decision is stored" : "Only one decision is stored";
    return check("missing", at, `${stored}, so a lesson has no other case to be tried on.`, remedy);
  }
  // One-offs are among the corrections, but not among the cases.
  if (accepted === 0 && cases <= corrections)
    return check("doubtful", at, "Every stored decision is a correction, so replay lacks counterexamples.", remedy);
  return check("ok", at, `Lessons are replayed over ${counted(cases, "past decision")}.`);
}

function approver(now: Date, at: Time, waitingSince: Time) {
  const remedy =
    "Give someone the role `reviewer` and have them open the console, or run `overrule lessons approve ID --as NAME`.";
  if (!at) return check("missing", at, "No person has reviewed a lesson or opened the console as a reviewer.", remedy);
  if (waitingSince && isOlder(at, now, QUIET_DAYS * DAY_MS))
    return check("doubtful", at, `Lessons are waiting, and no reviewer has come for over ${QUIET_DAYS} days.`, remedy);
  return check("ok", at, "A person reviewed a lesson, or opened the console as a reviewer.");
}

/** Uses its own transaction, so that a failed write does not abort the caller's. */
function tryWriting(context: Context) {
  const { session } = context.caller;
  const isReviewer = session?.roles.some((role) => role === "reviewer" || role === "admin");
  return context.db
    .transaction(async (db) => {
      await recordLastSeen({ ...context, db }, "write");
      if (isReviewer) await recordLastSeen({ ...context, db }, "reviewer");
      return true;
    })
    .catch((error) => {
      if (isDiskFull(error)) context.disk.noteFull();
      logFailure("The preflight could not write", error);
      return false;
    });
}

export async function observeCapabilities(
  context: Context,
  jobs: Jobs,
  kind?: string,
): Promise<Preflight["capabilities"]> {
  const { db, tenant, now } = context;
  const isWritable = await tryWriting(context);
  const seen = await lastSeenTimes(context);
  const ofKind = (table: typeof dayTallies | typeof lessonVersions) =>
    and(eq(table.tenant, tenant), kind === undefined ? undefined : eq(table.kind, kind));

  const [traces] = await db
    .select({
      cases: sum(dayTallies.cases).mapWith(Number),
      accepted: sum(dayTallies.accepted).mapWith(Number),
      corrections: sum(dayTallies.corrections).mapWith(Number),
      receivedAt: max(dayTallies.receivedAt),
      streamedAt: max(dayTallies.streamedAt),
    })
    .from(dayTallies)
    .where(ofKind(dayTallies));
  const proposals = await db
    .select({ origin: lessonVersions.origin, status: lessonVersions.status, at: max(lessonVersions.proposedAt) })
    .from(lessonVersions)
    .where(ofKind(lessonVersions))
    .groupBy(lessonVersions.origin, lessonVersions.status);
  const [review] = await db
    .select({ at: max(audit.at) })
    .from(audit)
    .where(
      and(
        eq(audit.tenant, tenant),
        inArray(audit.event, ["lesson.active", "lesson.rejected"]),
        isNotNull(audit.person),
      ),
    );
  const distilled = proposals.flatMap(({ origin, at }) => (origin === "distiller" ? at : []));
  return {
    eventStream: eventStream(now, traces?.streamedAt),
    store: store(isWritable, await context.disk.isFull(), seen.write),
    proposer: proposer(now, latest(seen.distiller, ...distilled), traces?.receivedAt, jobs.waiting.length),
    replayCases: replayCases(traces?.receivedAt, traces?.cases ?? 0, traces?.corrections ?? 0, traces?.accepted ?? 0),
    approver: approver(
      now,
      latest(seen.reviewer, review?.at),
      proposals.find(({ status }) => status === "proposed")?.at,
    ),
  };
}
