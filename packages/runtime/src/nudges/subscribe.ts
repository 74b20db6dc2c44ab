import { randomUUID } from "node:crypto";
import type { ParsedInput } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { audit, keys, nudges, subscriptions } from "@overrule/db";
import { and, desc, eq, gt, isNull, ne, sql } from "drizzle-orm";
import { isValidKey } from "../access/key-expiry.ts";
import { reviewerOf } from "../access/reviewer.ts";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { logFailure } from "../log.ts";
import { enrolOne, findPerson } from "../privacy/people.ts";
import { checkedTiming, nextAfter } from "../schedules/cron.ts";
import { storedSchedules } from "../schedules/stored.ts";
import { lock } from "../store/store.ts";
import { channelNamed, nudgingOf, sendBy } from "./channels.ts";
import { consoleLink, hashOfCode, newCode, newLink } from "./links.ts";
import { rolesAtHost, type SubscriptionRow, subscriptionsOf, updateSubscription } from "./subscriptions.ts";

type Change = Omit<ParsedInput<"POST /v1/nudges">, "person">;

const HOUR_MS = 3_600_000;
const MAX_CODES_PER_HOUR = 5;

const refusal = (field: string, message: string) => new OverruleError(422, "invalid_input", message, field);

const ofPerson = ({ tenant }: Context, person: string) =>
  and(eq(subscriptions.tenant, tenant), eq(subscriptions.person, person));

export const digestSchedule = async (context: Context) =>
  (await storedSchedules(context)).find(({ name }) => name === "digest");

/** Changes what is given, and leaves the rest. A confirmed address stays until a new one is confirmed in its place. */
export async function changeSubscription(context: Context, hostId: string, change: Change) {
  if (Object.values(change).every((value) => value === undefined)) return;
  const { rows, confirmed, pending } = await subscriptionsOf(context, hostId);
  const latest = pending ?? confirmed;
  const { channel = latest?.channel, address = latest?.address, code } = change;
  if (!channel || !address) throw refusal(channel ? "address" : "channel", "Give a channel and an address first.");
  const choice = await choiceOf(context, confirmed ?? pending, change);
  const named = rows.find((row) => row.channel === channel && row.address === address);

  if (code !== undefined) {
    if (!named) throw refusal("code", "That address has no code yet. Send it without one first.");
    await confirm(context, named, code);
  } else if (!named || (named === pending && change.address !== undefined)) {
    await subscribe(context, hostId, { channel, address, ...choice });
  } else if (named === confirmed && pending) {
    // The person switched back to their confirmed address, so the pending one is dropped.
    await context.db.delete(subscriptions).where(eq(subscriptions.id, pending.id));
  }
  for (const row of rows) await updateSubscription(context, row, choice);
}

async function choiceOf(context: Context, stored: SubscriptionRow | undefined, change: Change) {
  const { mode = stored?.mode ?? "alerts" } = change;
  const isRetimed = change.cron !== undefined || change.timeZone !== undefined;
  const dueAt = mode === stored?.mode && !isRetimed ? stored.dueAt : null;
  if (mode === "alerts" && (change.cron || change.timeZone))
    throw refusal("mode", 'Only a digest has a cron and a time zone. Choose the mode "digest".');
  if (mode === "alerts" || change.cron === null || !(isRetimed || stored?.cron))
    return { mode, cron: null, timeZone: null, dueAt };
  const usual = await digestSchedule(context);
  const cron = change.cron ?? stored?.cron ?? usual?.cron ?? "";
  const timeZone = change.timeZone ?? stored?.timeZone ?? usual?.timeZone ?? "UTC";
  const timing = checkedTiming({ cron, timeZone }, context.now);
  return { mode, ...timing, dueAt: dueAt ?? nextAfter(timing, context.now) };
}

/** The id of the key that identifies the person, or null if the host identifies them. */
async function keyOf(context: Context, hostId: string) {
  const { db, caller } = context;
  if (caller.session?.person === hostId) return caller.key ?? null;
  if (nudgingOf(context).rolesOf && (await rolesAtHost(context, hostId)).length > 0) return null;
  const person = await findPerson(context, hostId);
  const theirs = person && and(eq(keys.person, person.id), isValidKey(context.now));
  const [key] = theirs ? await db.select().from(keys).where(theirs).orderBy(desc(keys.createdAt)).limit(1) : [];
  if (key) return key.id;
  throw refusal("person", `"${hostId}" has no role here. Check the id, or make them a key of their own first.`);
}

/** Audits and rate-limits requests for a code, because the address may be a stranger's. */
function rateLimitCodes(outer: Context, hostId: string, channel: string) {
  return outer.db.transaction(async (db) => {
    const context = { ...outer, db };
    const { tenant, now } = context;
    await lock(db, tenant, "nudges");
    const person = (await enrolOne(context, { hostId })) as string;
    const recent = and(
      eq(audit.tenant, tenant),
      eq(audit.event, "nudges.requested"),
      gt(audit.at, new Date(now.getTime() - HOUR_MS)),
      sql`${audit.details}->>'for' = ${person}`,
    );
    if ((await db.$count(audit, recent)) >= MAX_CODES_PER_HOUR) {
      const message = `That is over the limit of ${MAX_CODES_PER_HOUR} codes an hour. Use the last one, or try again later.`;
      throw new OverruleError(409, "too_many_codes", message);
    }
    await record(context, "nudges.requested", { for: person, channel }, await reviewerOf(context));
    return person;
  });
}

type Wanted = Awaited<ReturnType<typeof choiceOf>> & { channel: string; address: string };

/** Sends a confirmation code, and stores the subscription as unconfirmed. */
async function subscribe(context: Context, hostId: string, wanted: Wanted) {
  const { tenant, now } = context;
  const { channel, address } = wanted;
  const notifier = await channelNamed(context, channel);
  const { label, addressLabel } = notifier;
  if (/\p{Cc}/u.test(address) || !notifier.accepts(address))
    throw refusal("address", `That is no address for ${label}. It asks for: ${addressLabel}.`);
  const key = await keyOf(context, hostId);
  const owner = { id: randomUUID(), person: await rateLimitCodes(context, hostId, channel) };
  const { code, row } = newCode(context, owner);
  const stop = newLink(context, owner, { type: "stop" });
  await sendBy(context, channel, {
    id: owner.id,
    type: "code",
    tenant,
    person: hostId,
    address,
    subject: "Your code for Overrule's nudges",
    notes: [
      `Your code is ${code}`,
      "Enter it within a day, on the console's Nudges screen. If you did not ask for it, give it to nobody: nothing more will be sent.",
    ],
    questions: [],
    consoleUrl: consoleLink(context, "nudges"),
    stopUrl: stop.url,
  }).catch((error) => {
    logFailure("A code could not be sent", error, { channel });
    const message = `${label} did not take the message. Check the address. If it is right, the server's log has the cause.`;
    throw new OverruleError(424, "not_sent", message, "address");
  });
  await context.db.transaction(async (db) => {
    await lock(db, tenant, "nudges");
    await db.delete(subscriptions).where(and(ofPerson(context, owner.person), isNull(subscriptions.confirmedAt)));
    await db.insert(subscriptions).values({ ...owner, ...wanted, tenant, key, told: [], askedUntil: now });
    await db.insert(nudges).values([row, stop.row]);
  });
}

/**
 * Confirmation uses a code, not a link: a stranger at a mistyped address could follow a link, but
 * cannot sign in to enter a code.
 */
function confirm(outer: Context, row: SubscriptionRow, code: string) {
  return outer.db.transaction(async (db) => {
    const context = { ...outer, db };
    await lock(db, context.tenant, "nudges");
    const used = await db
      .delete(nudges)
      .where(and(eq(nudges.hash, hashOfCode(row, code)), gt(nudges.expiresAt, context.now)))
      .returning();
    if (used.length === 0) throw refusal("code", "That code is wrong, used or over a day old. Ask for a new one.");
    await db.delete(subscriptions).where(and(ofPerson(context, row.person), ne(subscriptions.id, row.id)));
    await updateSubscription(context, row, { confirmedAt: context.now });
    await record(context, "nudges.confirmed", { for: row.person, channel: row.channel }, await reviewerOf(context));
  });
}
