import { tenants } from "@overrule/db";
import { eq, sql } from "drizzle-orm";
import type { Context } from "../context.ts";

/** Tells every instance that what recall reads has changed. Call it within `changingLessons`. */
export async function announceChange({ db, tenant, changes }: Context) {
  changes.count++;
  await db
    .update(tenants)
    .set({ revision: sql`${tenants.revision} + 1` })
    .where(eq(tenants.id, tenant));
}
