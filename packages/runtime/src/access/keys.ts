import { randomUUID } from "node:crypto";
import type { ParsedInput } from "@overrule/client";
import { DAY_MS, OverruleError } from "@overrule/core";
import { keys, people, sessions } from "@overrule/db";
import { and, eq, isNull, type SQL } from "drizzle-orm";
import { record } from "../audit/record.ts";
import type { Caller, Context, Handlers } from "../context.ts";
import { enrolOne } from "../privacy/people.ts";
import type { Database } from "../store/store.ts";
import { isValidKey } from "./key-expiry.ts";
import { reviewerOf } from "./reviewer.ts";
import { hashOf, newSecret } from "./secrets.ts";

export const KEY_PREFIX = "ovr_";
export const KEY_REFUSED = "That key is unknown, revoked or expired.";

/**
 * A personal key acts as its owner's session. It is not a server key, so it cannot act for anyone
 * else.
 */
export const personalCaller = (
  { id, tenant, role, qualified }: typeof keys.$inferSelect,
  { hostId, name }: typeof people.$inferSelect,
): Caller => ({
  tenant,
  roles: [role],
  server: false,
  key: id,
  session: { tenant, person: hostId, name: name ?? undefined, roles: [role], qualified },
});

const withPeople = (db: Database, where: SQL | undefined) =>
  db.select({ key: keys, person: people }).from(keys).leftJoin(people, eq(people.id, keys.person)).where(where);

const serverCaller = ({ id, tenant, role, expiresAt }: typeof keys.$inferSelect) =>
  ({ tenant, roles: [role], server: true, key: id, expiresAt }) satisfies Caller;

export async function callerOfKey(db: Database, hash: string, now: Date): Promise<Caller | undefined> {
  const [row] = await withPeople(db, and(eq(keys.hash, hash), isValidKey(now)));
  if (!row) return undefined;
  const { key, person } = row;
  if (key.person === null) return serverCaller(key);
  return person ? personalCaller(key, person) : undefined;
}

/** All valid server keys (those with no owner), by hash. */
export async function serverKeys(db: Database, now: Date) {
  const rows = await db
    .select()
    .from(keys)
    .where(and(isNull(keys.person), isValidKey(now)));
  return new Map(rows.map((key) => [key.hash, serverCaller(key)]));
}

async function listKeys({ db, tenant }: Context, id?: string) {
  const where = and(eq(keys.tenant, tenant), id ? eq(keys.id, id) : undefined);
  return (await withPeople(db, where).orderBy(keys.createdAt, keys.id)).map(({ key, person }) => ({
    id: key.id,
    role: key.role,
    ending: key.ending,
    person: person?.hostId ?? null,
    qualified: key.qualified,
    createdAt: key.createdAt.toISOString(),
    expiresAt: key.expiresAt.toISOString(),
    revokedAt: key.revokedAt?.toISOString() ?? null,
  }));
}

function within(context: Context, tenant = context.tenant): Context {
  if (tenant === context.tenant || context.caller.operator) return { ...context, tenant };
  throw new OverruleError(
    403,
    "other_tenant",
    "Another tenant's keys are managed with `overrule keys`, where the database is.",
    "tenant",
  );
}

function requireFit({ role, person, name, qualified }: ParsedInput<"POST /v1/keys">) {
  const refusal = (problem: string) => new OverruleError(422, "invalid_input", `person: ${problem}`, "person");
  if (person === undefined && (name !== undefined || qualified.length > 0))
    throw refusal("a name and qualifications belong to a person. Say whom the key stands for.");
  if (person !== undefined && (role === "agent" || role === "distiller" || role === "trainer"))
    throw refusal(`a key with the role ${role} is for a server, and stands for no person.`);
}

export const keyRoutes: Handlers<"keys"> = {
  "POST /v1/keys": async (outer, input) => {
    requireFit(input);
    const { role, name, qualified } = input;
    const id = randomUUID();
    const key = KEY_PREFIX + newSecret();
    const expiresAt = new Date(outer.now.getTime() + input.expiresInDays * DAY_MS);
    await outer.db.transaction(async (db) => {
      const context = within({ ...outer, db }, input.tenant);
      const { tenant, now: createdAt } = context;
      const person = input.person === undefined ? null : await enrolOne(context, { hostId: input.person, name });
      await db.insert(keys).values({
        id,
        tenant,
        role,
        hash: hashOf(key),
        ending: key.slice(-4),
        person,
        qualified,
        createdAt,
        expiresAt,
      });
      const details = { key: id, role, for: person, qualified: qualified.join(", ") || null };
      await record(context, "key.created", details, await reviewerOf(context));
    });
    outer.changes.count++;
    return { id, key, expiresAt: expiresAt.toISOString() };
  },

  "GET /v1/keys": async (context, { tenant }) => ({ keys: await listKeys(within(context, tenant)) }),

  "POST /v1/keys/{id}/revoke": async (outer, { id, tenant }) => {
    const revoked = await outer.db.transaction(async (db) => {
      const context = within({ ...outer, db }, tenant);
      const [changed] = await db
        .update(keys)
        .set({ revokedAt: context.now })
        .where(and(eq(keys.tenant, context.tenant), eq(keys.id, id), isNull(keys.revokedAt)))
        .returning({ role: keys.role });
      if (changed) {
        await db.delete(sessions).where(eq(sessions.key, id));
        await record(context, "key.revoked", { key: id, role: changed.role }, await reviewerOf(context));
      }
      return (await listKeys(context, id))[0];
    });
    if (!revoked) throw new OverruleError(404, "unknown_key", `There is no key ${id} in this tenant.`, "id");
    outer.changes.count++;
    return revoked;
  },
};
