import { index, primaryKey, text } from "drizzle-orm/pg-core";
import { overrule, tenant, time } from "../columns.ts";

/** Keyed hashes of the tool results that a server saw, so that a gate can trust them when a browser sends them back. */
export const receipts = overrule.table(
  "receipts",
  {
    tenant: tenant(),
    call: text().notNull(),
    result: text().notNull(),
    at: time().notNull(),
    /** These two show which tools' calls a browser has left out of a thread. */
    thread: text(),
    tool: text(),
    /** Shared by the receipts of one call, which has one for each form of its arguments. */
    sameAs: text(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant, table.call] }),
    index("receipts_by_age").on(table.tenant, table.at),
    index("receipts_by_thread").on(table.tenant, table.thread),
  ],
);
