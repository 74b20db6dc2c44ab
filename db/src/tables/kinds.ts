import type { KindSpec } from "@overrule/core";
import { sql } from "drizzle-orm";
import { boolean, integer, jsonb, primaryKey, text, uniqueIndex } from "drizzle-orm/pg-core";
import { overrule, tenant } from "../columns.ts";

export const kinds = overrule.table(
  "kinds",
  {
    tenant: tenant(),
    name: text().notNull(),
    version: integer().notNull(),
    spec: jsonb().$type<KindSpec>().notNull(),
    current: boolean().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant, table.name, table.version] }),
    uniqueIndex("kinds_one_current").on(table.tenant, table.name).where(sql`${table.current}`),
  ],
);
