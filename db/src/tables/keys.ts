import type { Role } from "@overrule/core";
import { sql } from "drizzle-orm";
import { text, uuid } from "drizzle-orm/pg-core";
import { names, overrule, tenant, time } from "../columns.ts";

export const keys = overrule.table("keys", {
  id: uuid().primaryKey(),
  tenant: tenant(),
  role: text().$type<Role>().notNull(),
  hash: text().notNull().unique(),
  /** The key's last characters, to identify it in a list. */
  ending: text().notNull(),
  /** The key's owner. The key stops working once they are deleted from `people`. */
  person: uuid(),
  /** The high-impact kinds whose lessons that person may approve. */
  qualified: names(),
  createdAt: time().notNull(),
  /** The default gives keys that predate this column one year from the migration. */
  expiresAt: time().notNull().default(sql`now() + interval '365 days'`),
  revokedAt: time(),
});

/** Sessions of the console of `overrule serve`. A session ends when its key or person does. */
export const sessions = overrule.table("sessions", {
  hash: text().primaryKey(),
  tenant: tenant(),
  key: uuid().notNull(),
  person: uuid().notNull(),
  expiresAt: time().notNull(),
});
