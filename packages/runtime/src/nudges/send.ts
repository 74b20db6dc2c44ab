import { isDeepStrictEqual } from "node:util";
import { nudges, subscriptions } from "@overrule/db";
import { counted } from "@overrule/language";
import { and, eq, isNotNull, isNull, lte, notExists } from "drizzle-orm";
import { hasRole } from "../access/roles.ts";
import { hashOf } from "../access/secrets.ts";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { logFailure } from "../log.ts";
import { nextAfter } from "../schedules/cron.ts";
import { FAILING_AFTER } from "../schedules/failing.ts";
import { adminAlertsOf } from "./admin-alerts.ts";
import { SendTimeout, sendBy } from "./channels.ts";
import { consoleLink, newLink } from "./links.ts";
import { lessonQuestions, type PendingQuestion, whyQuestions } from "./questions.ts";
import {
  currentRoles,
  endSubscription,
  findSubscriptions,
  isPaused,
  type SubscriptionRow,
  updateSubscription,
} from "./subscriptions.ts";

const MINUTE_MS = 60_000;
const ALERT_GAP_MS = 60 * MINUTE_MS;
/** How long a person has to give a reason in the app before a nudge asks for it. */
const GRACE_MS = 10 * MINUTE_MS;
const MAX_BACKOFF_MINUTES = 60;
const MAX_LESSONS = 5;
/** Distil jobs run between batches. */
const BATCH_SIZE = 20;
/** No message is started after this, so a run lasts little more than one timeout. */
const START_WITHIN_MS = 10_000;

type Waiting = { lessons: PendingQuestion[]; adminAlerts: Awaited<ReturnType<typeof adminAlertsOf>> };
type News = Waiting & { corrections: PendingQuestion[] };
type Due = Awaited<ReturnType<typeof newsFor>> & { row: SubscriptionRow };

/** The `digest` schedule: marks a digest as due for every subscriber who has no custom schedule. */
export async function markDigestsDue({ db, tenant, now }: Context) {
  const { mode, cron, confirmedAt } = subscriptions;
  await db
    .update(subscriptions)
    .set({ dueAt: now })
    .where(and(eq(subscriptions.tenant, tenant), eq(mode, "digest"), isNull(cron), isNotNull(confirmedAt)));
}

/**
 * The `nudges` schedule. It is the only sender, so its lease prevents two instances from sending
 * the same nudge.
 */
export async function sendNudges(context: Context) {
  await deleteExpired(context);
  const rows = await findSubscriptions(context, isNotNull(subscriptions.confirmedAt));
  if (rows.length === 0) return "done";
  const waiting = { lessons: await lessonQuestions(context), adminAlerts: await adminAlertsOf(context) };
  const due: Due[] = [];
  for (const row of rows) {
    if (due.length === BATCH_SIZE) break;
    if (row.retryAt && row.retryAt > context.now) continue;
    // A paused subscriber's items stay unsent until they have a key again. If the host's role
    // lookup fails, the failure is counted at send time.
    if (await isPaused(context, row).catch(() => false)) continue;
    const { news, afterwards } = await newsFor(context, row, waiting);
    if (Object.values(news).some((some) => some.length > 0)) due.push({ row, news, afterwards });
    else if (!isDeepStrictEqual([afterwards.told, afterwards.dueAt], [row.told, row.dueAt]))
      await updateSubscription(context, row, afterwards);
  }
  const unsent = await deliverAll(context, due);
  return unsent > 0 || due.length === BATCH_SIZE ? "unfinished" : "done";
}

/** Sends as many at once as each channel allows. Gives the number that there was no time to start. */
async function deliverAll(context: Context, due: Due[]) {
  const deadline = performance.now() + START_WITHIN_MS;
  const queues = [...new Set(due.map(({ row }) => row.channel))].map((name) => ({
    waiting: due.filter(({ row }) => row.channel === name),
    senders: Math.max(1, Math.min(context.nudging?.channels[name]?.concurrency ?? BATCH_SIZE, BATCH_SIZE)),
  }));
  async function drain(waiting: Due[]) {
    for (let next = waiting.shift(); next; next = performance.now() < deadline ? waiting.shift() : undefined)
      await deliver(context, next);
  }
  await Promise.all(queues.flatMap(({ waiting, senders }) => Array.from({ length: senders }, () => drain(waiting))));
  return queues.reduce((count, { waiting }) => count + waiting.length, 0);
}

async function deliver(context: Context, { row, news, afterwards }: Due) {
  const markSent = () =>
    updateSubscription(context, row, { ...afterwards, sentAt: context.now, failures: 0, retryAt: null });
  await sendMessage(context, row, news).then(
    (isSent) => (isSent ? markSent() : updateSubscription(context, row, afterwards)),
    async (error) => {
      await countFailure(context, row, error);
      // A message that arrives late cancels its own retry.
      if (error instanceof SendTimeout)
        error.outcome.then(markSent, () => {}).catch((cause) => logFailure("A late nudge was not recorded", cause));
    },
  );
}

/** Deletes expired links and codes, and unconfirmed subscriptions whose code has expired. */
async function deleteExpired({ db, tenant, now }: Context) {
  await db.delete(nudges).where(and(eq(nudges.tenant, tenant), lte(nudges.expiresAt, now)));
  const code = db
    .select()
    .from(nudges)
    .where(and(eq(nudges.subscription, subscriptions.id), eq(nudges.type, "code")));
  await db
    .delete(subscriptions)
    .where(and(eq(subscriptions.tenant, tenant), isNull(subscriptions.confirmedAt), notExists(code)));
}

/**
 * An alert contains only new items, and a digest all pending items. Operational problems are sent
 * at once in both modes.
 */
async function newsFor(context: Context, row: SubscriptionRow, { lessons, adminAlerts }: Waiting) {
  const now = context.now.getTime();
  const { cron, timeZone } = row;
  const isDigest = row.mode === "digest";
  const isDue = isDigest
    ? (row.dueAt?.getTime() ?? Infinity) <= now
    : (row.sentAt?.getTime() ?? 0) + ALERT_GAP_MS <= now;
  const known = new Set(row.told);
  const isNew = ({ key }: { key: string }) => !known.has(key);
  const askedUntil = isDue ? new Date(Math.max(now - GRACE_MS, row.askedUntil.getTime())) : row.askedUntil;
  const news: News = {
    lessons: isDue ? lessons.filter((lesson) => isDigest || isNew(lesson)) : [],
    corrections: isDue ? await whyQuestions(context, row, askedUntil) : [],
    adminAlerts: adminAlerts.filter((trouble) => (isDue && isDigest) || isNew(trouble)),
  };
  const told = [...lessons.filter((lesson) => isDue || !isNew(lesson)), ...adminAlerts].map(({ key }) => key).sort();
  const next = cron && timeZone ? nextAfter({ cron, timeZone }, context.now) : null;
  return { news, afterwards: { told, askedUntil, dueAt: isDue ? next : row.dueAt } };
}

/** Sends the items that the subscriber's roles allow, and gives true if there were any. */
async function sendMessage(context: Context, row: SubscriptionRow, news: News) {
  const { db, tenant } = context;
  const them = { ...context.caller, roles: await currentRoles(context, row) };
  if (!hasRole(them, ["capture", "reviewer"])) return void (await endSubscription(context, row, null, "no_role"));
  const lessons = hasRole(them, ["reviewer"]) ? news.lessons : [];
  const adminAlerts = hasRole(them, ["admin"]) ? news.adminAlerts : [];
  const count = lessons.length + news.corrections.length;
  if (count + adminAlerts.length === 0) return undefined;

  const stop = newLink(context, row, { type: "stop" });
  const links = [stop.row];
  const asked = [...lessons.slice(0, MAX_LESSONS), ...news.corrections];
  const questions = asked.map(({ key, topic, url, ...question }) => {
    if (url) return { ...question, url };
    const link = newLink(context, row, topic);
    links.push(link.row);
    return { ...question, url: link.url };
  });
  // The links are kept if sending fails, because the message may still have arrived.
  await db.insert(nudges).values(links);

  const [first] = questions;
  const summary = count === 1 && first ? first.question : `${counted(count, "question")} for you`;
  const more = `${counted(lessons.length, "lesson")} wait. Here are the ${MAX_LESSONS} that fix the most, and the console has the rest.`;
  const topics = [asked.map(({ topic }) => topic), adminAlerts.map(({ key }) => key)];
  await sendBy(context, row.channel, {
    id: hashOf(JSON.stringify([row.id, row.sentAt, topics])).slice(0, 32),
    type: row.mode === "digest" && count > 0 ? "digest" : "alert",
    tenant,
    person: row.hostId,
    address: row.address,
    subject: `Overrule: ${count > 0 ? summary : "something keeps failing"}`,
    notes: [...adminAlerts.map(({ text }) => text), ...(lessons.length > MAX_LESSONS ? [more] : [])],
    questions,
    consoleUrl: consoleLink(context, lessons.length > 0 ? "inbox" : "nudges"),
    stopUrl: stop.url,
  });
  return true;
}

async function countFailure(context: Context, row: SubscriptionRow, error: unknown) {
  const { channel, person } = row;
  logFailure("A nudge could not be sent", error, { channel, person });
  const failures = row.failures + 1;
  // One minute short of 5, 10, 20 minutes, so that the run scheduled for then does not just miss
  // it.
  const pause = Math.min(5 * 2 ** row.failures, MAX_BACKOFF_MINUTES) - 1;
  await updateSubscription(context, row, { failures, retryAt: new Date(context.now.getTime() + pause * MINUTE_MS) });
  if (failures === FAILING_AFTER) await record(context, "nudges.failing", { channel, for: person });
}
