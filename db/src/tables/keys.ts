import type { Role } from "@overrule/core";
import { text, uuid } from "drizzle-orm/pg-core";
import { overrule, tenant, time } from "../columns.ts";

export const keys = overrule.table("keys", {
  id: uuid().primaryKey(),
  tenant: tenant(),
  role: text().$type<Role>().notNull(),
  hash: text().notNull().unique(),
  createdAt: time().notNull(),
  revokedAt: time(),
});
