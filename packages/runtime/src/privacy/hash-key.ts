import { tenants } from "@overrule/db";
import { eq, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { prepared } from "../store/prepared.ts";

const selectKey = prepared((db) =>
  db
    .select({ key: tenants.hashKey })
    .from(tenants)
    .where(eq(tenants.id, sql.placeholder("tenant"))),
);

/** The secret that keys a tenant's stored hashes. */
export const hashKeyOf = async ({ db, tenant }: Context) => (await selectKey(db, { tenant }))[0]?.key ?? "";
