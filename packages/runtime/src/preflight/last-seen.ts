import { EVERY_TENANT } from "@overrule/core";
import { sightings } from "@overrule/db";
import { inArray, lt } from "drizzle-orm";
import type { Context } from "../context.ts";

type Activity = typeof sightings.$inferSelect.what;

/**
 * The minimum interval between writes. A distiller polls twice a second, and each update would
 * leave a dead row.
 */
const PRECISION_MS: Record<Activity, number> = { distiller: 10_000, reviewer: 0, write: 0 };

export async function recordLastSeen({ db, now, ...context }: Context, what: Activity, tenant = context.tenant) {
  await db
    .insert(sightings)
    .values({ tenant, what, at: now })
    .onConflictDoUpdate({
      target: [sightings.tenant, sightings.what],
      set: { at: now },
      setWhere: lt(sightings.at, new Date(now.getTime() - PRECISION_MS[what])),
    });
}

/** One distiller may serve every tenant. */
export async function lastSeenTimes({ db, tenant }: Context): Promise<Partial<Record<Activity, Date>>> {
  const rows = await db
    .select()
    .from(sightings)
    .where(inArray(sightings.tenant, [tenant, EVERY_TENANT]))
    .orderBy(sightings.at);
  return Object.fromEntries(rows.map(({ what, at }) => [what, at]));
}
