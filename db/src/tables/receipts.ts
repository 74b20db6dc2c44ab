import { index, primaryKey, text } from "drizzle-orm/pg-core";
import { overrule, tenant, time } from "../columns.ts";

/** Keyed hashes of the tool results that a server saw, so that a gate can trust them when a browser sends them back. */
export const receipts = overrule.table(
  "receipts",
  { tenant: tenant(), call: text().notNull(), result: text().notNull(), at: time().notNull() },
  (table) => [primaryKey({ columns: [table.tenant, table.call] }), index("receipts_by_age").on(table.tenant, table.at)],
);
