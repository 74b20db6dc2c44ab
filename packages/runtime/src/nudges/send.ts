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
import { sendBy } from "./channels.ts";
import { consoleLink, newLink } from "./links.ts";
import { type Asking, lessonQuestions, whyQuestions } from "./questions.ts";
import {
  amendSubscription,
  endSubscription,
  findSubscriptions,
  isPaused,
  rolesNow,
  type SubscriptionRow,
} from "./subscriptions.ts";
import { troublesOf } from "./troubles.ts";

const MINUTE_MS = 60_000;
const ALERT_GAP_MS = 60 * MINUTE_MS;
/** A person gets this long to give a reason in the product itself. */
const GRACE_MS = 10 * MINUTE_MS;
const LONGEST_PAUSE_MINUTES = 60;
const MOST_LESSONS = 5;
/** They are sent side by side, so a run takes one timeout at most. Distil jobs get their turn before the next. */
const MESSAGES_AT_ONCE = 20;

type Waiting = { lessons: Asking[]; troubles: Awaited<ReturnType<typeof troublesOf>> };
type News = Waiting & { corrections: Asking[] };

/** The `digest` schedule: it is now owed to all who have no timing of their own. */
export async function oweDigests({ db, tenant, now }: Context) {
  const { mode, cron, confirmedAt } = subscriptions;
  await db
    .update(subscriptions)
    .set({ dueAt: now })
    .where(and(eq(subscriptions.tenant, tenant), eq(mode, "digest"), isNull(cron), isNotNull(confirmedAt)));
}

/** The `nudges` schedule. Nothing else sends them, so its lease is what keeps two instances from sending one twice. */
export async function sendNudges(context: Context) {
  await deleteExpired(context);
  const rows = await findSubscriptions(context, isNotNull(subscriptions.confirmedAt));
  if (rows.length === 0) return "done";
  const waiting = { lessons: await lessonQuestions(context), troubles: await troublesOf(context) };
  const owed = [];
  for (const row of rows) {
    if (owed.length === MESSAGES_AT_ONCE) break;
    if (row.retryAt && row.retryAt > context.now) continue;
    // Their news stays new, for when they have a key again. A host that fails is counted when the message is sent.
    if (await isPaused(context, row).catch(() => false)) continue;
    const { news, afterwards } = await newsFor(context, row, waiting);
    if (Object.values(news).some((some) => some.length > 0)) owed.push({ row, news, afterwards });
    else if (!isDeepStrictEqual([afterwards.told, afterwards.dueAt], [row.told, row.dueAt]))
      await amendSubscription(context, row, afterwards);
  }
  await Promise.all(
    owed.map(({ row, news, afterwards }) =>
      tell(context, row, news).then(
        (sent) => amendSubscription(context, row, { ...afterwards, ...sent }),
        (error) => countFailure(context, row, error),
      ),
    ),
  );
  return owed.length === MESSAGES_AT_ONCE ? "unfinished" : "done";
}

/** An address that was never proved goes with its code. */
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

/** An alert has what is new, and a digest all that waits. A failure does not wait for either. */
async function newsFor(context: Context, row: SubscriptionRow, { lessons, troubles }: Waiting) {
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
    troubles: troubles.filter((trouble) => (isDue && isDigest) || isNew(trouble)),
  };
  const told = [...lessons.filter((lesson) => isDue || !isNew(lesson)), ...troubles].map(({ key }) => key).sort();
  const next = cron && timeZone ? nextAfter({ cron, timeZone }, context.now) : null;
  return { news, afterwards: { told, askedUntil, dueAt: isDue ? next : row.dueAt } };
}

/** Sends what of the news is for someone in their role. */
async function tell(context: Context, row: SubscriptionRow, news: News) {
  const { db, tenant, now } = context;
  const them = { ...context.caller, roles: await rolesNow(context, row) };
  if (!hasRole(them, ["capture", "reviewer"])) return void (await endSubscription(context, row, null, "no_role"));
  const lessons = hasRole(them, ["reviewer"]) ? news.lessons : [];
  const troubles = hasRole(them, ["admin"]) ? news.troubles : [];
  const count = lessons.length + news.corrections.length;
  if (count + troubles.length === 0) return undefined;

  const stop = newLink(context, row, { type: "stop" });
  const links = [stop.row];
  const asked = [...lessons.slice(0, MOST_LESSONS), ...news.corrections];
  const questions = asked.map(({ key, topic, url, ...question }) => {
    if (url) return { ...question, url };
    const link = newLink(context, row, topic);
    links.push(link.row);
    return { ...question, url: link.url };
  });
  // They stay after a failure: the message may have arrived all the same.
  await db.insert(nudges).values(links);

  const [first] = questions;
  const summary = count === 1 && first ? first.question : `${counted(count, "question")} for you`;
  const more = `${counted(lessons.length, "lesson")} wait. Here are the ${MOST_LESSONS} that fix the most, and the console has the rest.`;
  const topics = [asked.map(({ topic }) => topic), troubles.map(({ key }) => key)];
  await sendBy(context, row.channel, {
    id: hashOf(JSON.stringify([row.id, row.sentAt, topics])).slice(0, 32),
    type: row.mode === "digest" && count > 0 ? "digest" : "alert",
    tenant,
    person: row.hostId,
    address: row.address,
    subject: `Overrule: ${count > 0 ? summary : "something keeps failing"}`,
    notes: [...troubles.map(({ text }) => text), ...(lessons.length > MOST_LESSONS ? [more] : [])],
    questions,
    consoleUrl: consoleLink(context, lessons.length > 0 ? "inbox" : "nudges"),
    stopUrl: stop.url,
  });
  return { sentAt: now, failures: 0, retryAt: null };
}

async function countFailure(context: Context, row: SubscriptionRow, error: unknown) {
  const { channel, person } = row;
  logFailure("A nudge could not be sent", error, { channel, person });
  const failures = row.failures + 1;
  // Just short of 5, 10, 20 minutes, so that the run which comes then does not miss it by a second.
  const pause = Math.min(5 * 2 ** row.failures, LONGEST_PAUSE_MINUTES) - 1;
  await amendSubscription(context, row, { failures, retryAt: new Date(context.now.getTime() + pause * MINUTE_MS) });
  if (failures === FAILING_AFTER) await record(context, "nudges.failing", { channel, for: person });
}
