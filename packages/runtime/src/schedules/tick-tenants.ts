import { EVERY_TENANT } from "@overrule/core";
import { schedules, tenants } from "@overrule/db";
import { and, eq, gt, inArray, isNull, lt, or } from "drizzle-orm";
import type { Context } from "../context.ts";
import { tenantScopeOf } from "../jobs/leases.ts";
import { logFailure } from "../log.ts";
import { schedulesOf } from "./table.ts";
import { tick } from "./tick.ts";

/** After finding nothing due, an instance does not look again for this long. */
const IDLE_MS = 10_000;
/** The most tenants in one call, so that distil jobs are not starved. */
const MAX_TENANTS_PER_TICK = 20;
/** No further tenant is started after this long, such as when a channel does not answer. */
const TIME_BUDGET_MS = 10_000;

const idleSince = new WeakMap<Context["queue"], number>();

/** Runs the due schedules of every tenant that the caller serves. One query finds them, however many tenants are idle. */
export async function tickTenants(context: Context) {
  if (tenantScopeOf(context.caller) !== EVERY_TENANT) return tick(context);
  const { db, queue, now } = context;
  const ran: Awaited<ReturnType<typeof tick>>["ran"] = [];
  if (Math.abs(now.getTime() - (idleSince.get(queue) ?? 0)) < IDLE_MS) return { ran };

  const runnable = schedulesOf(context);
  const notDue = and(
    eq(schedules.tenant, tenants.id),
    inArray(schedules.name, [...runnable.keys()]),
    gt(schedules.dueAt, now),
    or(isNull(schedules.retryAt), gt(schedules.retryAt, now)),
  );
  // Counts the schedules that are not due, so that a tenant with a missing schedule row is also
  // found.
  const due = await db
    .select({ id: tenants.id })
    .from(tenants)
    .where(lt(db.$count(schedules, notDue), runnable.size))
    .limit(MAX_TENANTS_PER_TICK);
  const started = performance.now();
  for (const { id } of due) {
    if (performance.now() - started > TIME_BUDGET_MS) break;
    try {
      ran.push(...(await tick(await context.inTenant(id))).ran);
    } catch (error) {
      logFailure("A tenant's schedules could not be run", error, { tenant: id });
    }
  }
  if (ran.length === 0) idleSince.set(queue, now.getTime());
  return { ran };
}
