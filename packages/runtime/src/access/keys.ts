import { createHash, randomBytes, randomUUID } from "node:crypto";
import { OverruleError } from "@overrule/core";
import { keys } from "@overrule/db";
import { and, eq, isNull } from "drizzle-orm";
import { record } from "../audit/record.ts";
import type { Caller, Handlers } from "../context.ts";
import type { Database } from "../store/store.ts";

// A key is 256 random bits, so a fast hash is enough.
export const hashOfKey = (key: string) => createHash("sha256").update(key).digest("hex");

export async function callerOfKey(db: Database, key: string): Promise<Caller | undefined> {
  const [row] = await db
    .select()
    .from(keys)
    .where(and(eq(keys.hash, hashOfKey(key)), isNull(keys.revokedAt)));
  return row && { tenant: row.tenant, roles: [row.role], server: true, key: row.id };
}

export const keyRoutes: Handlers<"keys"> = {
  "POST /v1/keys": async (context, { role, tenant = context.tenant }) => {
    if (tenant !== context.tenant && !context.caller.operator) {
      throw new OverruleError(
        403,
        "other_tenant",
        "A key for another tenant is made with `overrule keys create`, where the database is.",
        "tenant",
      );
    }
    const id = randomUUID();
    const key = `ovr_${randomBytes(32).toString("base64url")}`;
    await context.db.transaction(async (db) => {
      await db.insert(keys).values({ id, tenant, role, hash: hashOfKey(key), createdAt: context.now });
      await record({ ...context, db, tenant }, "key.created", { key: id, role });
    });
    return { id, key };
  },
};
