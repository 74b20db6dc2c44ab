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
    /** When to retry a run that failed, was interrupted or is unfinished. */
    retryAt: time(),
    /** Set while a run is under way. */
    startedAt: time(),
    succeededAt: time(),
    /** Consecutive failures since the last successful run. */
    failures: integer().notNull().default(0),
    failedAt: time(),
  },
  (table) => [primaryKey({ columns: [table.tenant, table.name] })],
);
