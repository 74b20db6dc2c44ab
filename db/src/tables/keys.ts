import type { Role } from "@overrule/core";
import { sql } from "drizzle-orm";
import { text, uuid } from "drizzle-orm/pg-core";
import { names, overrule, tenant, time } from "../columns.ts";

export const keys = overrule.table("keys", {
  id: uuid().primaryKey(),
  tenant: tenant(),
  role: text().$type<Role>().notNull(),
  hash: text().notNull().unique(),
  /** The key's last characters, by which its holder finds it in a list. */
  ending: text().notNull(),
  /** Whom it stands for. It stops working once they are gone from `people`. */
  person: uuid(),
  /** The high-impact kinds whose lessons that person may approve. */
  qualified: names(),
  createdAt: time().notNull(),
  /** The default gives a key that was stored without a date its year from the migration on. */
  expiresAt: time().notNull().default(sql`now() + interval '365 days'`),
  revokedAt: time(),
});

/** Sign-ins to the console of `overrule serve`. One lasts no longer than its key and its person. */
export const sessions = overrule.table("sessions", {
  hash: text().primaryKey(),
  tenant: tenant(),
  key: uuid().notNull(),
  person: uuid().notNull(),
  expiresAt: time().notNull(),
});
