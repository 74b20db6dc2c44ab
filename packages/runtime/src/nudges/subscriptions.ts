import { DAY_MS, OverruleError, type Role } from "@overrule/core";
import { keys, people, subscriptions } from "@overrule/db";
import { and, eq, getTableColumns, type SQL } from "drizzle-orm";
import { isValidKey } from "../access/key-expiry.ts";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";

export type SubscriptionRow = Awaited<ReturnType<typeof findSubscriptions>>[number];

export const findSubscriptions = ({ db, tenant }: Context, where?: SQL) =>
  db
    .select({ ...getTableColumns(subscriptions), hostId: people.hostId, consentedAt: people.consentedAt })
    .from(subscriptions)
    .innerJoin(people, eq(people.id, subscriptions.person))
    .where(and(eq(subscriptions.tenant, tenant), where))
    .orderBy(people.hostId);

/** A person's confirmed and unconfirmed subscriptions. */
export async function subscriptionsOf(context: Context, hostId: string) {
  const rows = await findSubscriptions(context, eq(people.hostId, hostId));
  return { rows, confirmed: rows.find((row) => row.confirmedAt), pending: rows.find((row) => !row.confirmedAt) };
}

export const updateSubscription = (
  { db }: Context,
  { id }: SubscriptionRow,
  change: Partial<typeof subscriptions.$inferInsert>,
) => db.update(subscriptions).set(change).where(eq(subscriptions.id, id));

/** Deletes the address, and with it every link that was sent there. */
export function endSubscription(context: Context, row: SubscriptionRow, by: string | null, cause?: "no_role") {
  return context.db.transaction(async (db) => {
    await db.delete(subscriptions).where(eq(subscriptions.id, row.id));
    await record({ ...context, db }, "nudges.stopped", { for: row.person, cause: cause ?? null }, by);
  });
}

/**
 * A subscription is kept this long after its person's last key ends, so that rotating a key loses
 * nothing.
 */
const KEY_GRACE_PERIOD_MS = 30 * DAY_MS;

/** Asks the host for a person's roles. Not for use within a transaction. */
export async function rolesAtHost({ tenant, nudging }: Context, hostId: string): Promise<readonly Role[]> {
  if (nudging?.rolesOf) return nudging.rolesOf({ tenant, person: hostId });
  throw new OverruleError(503, "no_roles", "This person signed in through a host, and only its `rolesOf` knows them.");
}

const keysOf = ({ db, tenant }: Context, { person }: SubscriptionRow, where?: SQL) =>
  db
    .select()
    .from(keys)
    .where(and(eq(keys.tenant, tenant), eq(keys.person, person), where));

/**
 * The person's current roles, from any of their keys or from the host. Not for use within a
 * transaction.
 */
export async function currentRoles(context: Context, row: SubscriptionRow): Promise<readonly Role[]> {
  if (!row.key) return rolesAtHost(context, row.hostId);
  const valid = await keysOf(context, row, isValidKey(context.now));
  return valid.length === 0 && context.nudging?.rolesOf
    ? rolesAtHost(context, row.hostId)
    : valid.map(({ role }) => role);
}

/**
 * Whether the person has no valid key, but is still within the grace period for getting a new one.
 */
export async function isPaused(context: Context, row: SubscriptionRow) {
  if (!row.key) return false;
  const now = context.now.getTime();
  const ends = (await keysOf(context, row)).map(({ revokedAt, expiresAt }) =>
    revokedAt ? Math.min(+revokedAt, +expiresAt, now) : +expiresAt,
  );
  const keyless = now - Math.max(...ends);
  return keyless >= 0 && keyless < KEY_GRACE_PERIOD_MS && (await currentRoles(context, row)).length === 0;
}
