import { schedules, subscriptions } from "@overrule/db";
import { counted } from "@overrule/language";
import { and, count, eq, gte } from "drizzle-orm";
import { expiringKeys } from "../access/key-expiry.ts";
import type { Context } from "../context.ts";
import { FAILING_AFTER } from "../schedules/failing.ts";

/** Repeated and impending failures, as messages for an admin. */
export async function adminAlertsOf(context: Context) {
  const { db, tenant } = context;
  const failing = (table: typeof schedules | typeof subscriptions) =>
    and(eq(table.tenant, tenant), gte(table.failures, FAILING_AFTER));
  const work = await db.select({ name: schedules.name }).from(schedules).where(failing(schedules));
  const channels = await db
    .select({ name: subscriptions.channel, people: count() })
    .from(subscriptions)
    .where(failing(subscriptions))
    .groupBy(subscriptions.channel);
  const remedy = "The server's log has the cause.";
  return [
    ...work.map(({ name }) => ({ key: `schedule ${name}`, text: `The schedule "${name}" keeps failing. ${remedy}` })),
    ...channels.map(({ name, people }) => ({
      key: `channel ${name}`,
      text: `The channel "${name}" keeps failing, for ${counted(people, "person", "people")}. ${remedy}`,
    })),
    ...(await expiringKeys(context)).map(({ cause, key, message }) => ({
      key: `${cause} ${key}`,
      text: `${message} The preflight says how to replace it.`,
    })),
  ];
}
