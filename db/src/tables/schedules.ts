import { integer, primaryKey, text } from "drizzle-orm/pg-core";
import { overrule, tenant, time } from "../columns.ts";

export const schedules = overrule.table(
  "schedules",
  {
    tenant: tenant(),
    name: text().notNull(),
    cron: text().notNull(),
    timeZone: text().notNull(),
    dueAt: time().notNull(),
    /** When to take up a run that failed, was cut off, or has more to do. */
    retryAt: time(),
    /** Set while a run is under way. */
    startedAt: time(),
    succeededAt: time(),
    /** Since the last run that succeeded. */
    failures: integer().notNull().default(0),
    failedAt: time(),
  },
  (table) => [primaryKey({ columns: [table.tenant, table.name] })],
);
