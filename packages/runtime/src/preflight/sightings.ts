import { EVERY_TENANT } from "@overrule/core";
import { sightings } from "@overrule/db";
import { inArray, lt } from "drizzle-orm";
import type { Context } from "../context.ts";

type Sighted = typeof sightings.$inferSelect.what;

/** A distiller asks for work twice a second, which is not worth a new row version each time. */
const PRECISION_MS: Record<Sighted, number> = { distiller: 10_000, reviewer: 0, write: 0 };

export async function sight({ db, now, ...context }: Context, what: Sighted, tenant = context.tenant) {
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
export async function lastSightings({ db, tenant }: Context): Promise<Partial<Record<Sighted, Date>>> {
  const rows = await db
    .select()
    .from(sightings)
    .where(inArray(sightings.tenant, [tenant, EVERY_TENANT]))
    .orderBy(sightings.at);
  return Object.fromEntries(rows.map(({ what, at }) => [what, at]));
}
