import { OverruleError, type Role } from "@overrule/core";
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

export const subscriptionOf = async (context: Context, hostId: string): Promise<SubscriptionRow | undefined> =>
  (await findSubscriptions(context, eq(people.hostId, hostId)))[0];

export const amendSubscription = (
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

/** What the person may do today, whatever they could when they subscribed. It may call the host: not for a transaction. */
export async function rolesNow(
  { db, tenant, now, nudging }: Context,
  { key, hostId }: Pick<SubscriptionRow, "key" | "hostId">,
): Promise<readonly Role[]> {
  if (key) {
    const valid = await db
      .select({ role: keys.role })
      .from(keys)
      .where(and(eq(keys.id, key), isValidKey(now)));
    return valid.map(({ role }) => role);
  }
  if (nudging?.rolesOf) return nudging.rolesOf({ tenant, person: hostId });
  throw new OverruleError(503, "no_roles", "This person signed in through a host, and only its `rolesOf` knows them.");
}
