import { keys, people, sessions } from "@overrule/db";
import { and, eq, gt, lte } from "drizzle-orm";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import type { Database } from "../store/store.ts";
import { isValidKey } from "./key-expiry.ts";
import { personalCaller } from "./keys.ts";
import { hashOf, newSecret } from "./secrets.ts";

export const SESSION_SECONDS = 12 * 60 * 60;

export async function callerOfSession(db: Database, hash: string, now: Date) {
  const [row] = await db
    .select({ key: keys, person: people })
    .from(sessions)
    .innerJoin(keys, eq(keys.id, sessions.key))
    .innerJoin(people, eq(people.id, sessions.person))
    .where(and(eq(sessions.hash, hash), gt(sessions.expiresAt, now), isValidKey(now)));
  return row && personalCaller(row.key, row.person);
}

/**
 * Returns the session token. The cookie never contains the key itself, so signing out revokes
 * access.
 */
export async function startSession(context: Context, key: string, person: string) {
  const { tenant, now } = context;
  const token = newSecret();
  const expiresAt = new Date(now.getTime() + SESSION_SECONDS * 1000);
  await context.db.transaction(async (db) => {
    await db.delete(sessions).where(lte(sessions.expiresAt, now));
    await db.insert(sessions).values({ hash: hashOf(token), tenant, key, person, expiresAt });
    await record({ ...context, db }, "session.started", {}, person);
  });
  return token;
}

export async function endSession(context: Context, token: string) {
  await context.db.transaction(async (db) => {
    const [ended] = await db
      .delete(sessions)
      .where(eq(sessions.hash, hashOf(token)))
      .returning();
    if (ended) await record({ ...context, db }, "session.ended", {}, ended.person);
  });
  context.changes.count++;
}
