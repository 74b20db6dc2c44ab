import type { Contrast, Habit, PreferenceStatus } from "@overrule/core";
import { index, integer, jsonb, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { overrule, tenant, time } from "../columns.ts";

/** Apart from lessons, so that nothing which lists, counts, approves or exports lessons can reach one. */
export const preferences = overrule.table(
  "preferences",
  {
    tenant: tenant(),
    id: text().notNull(),
    /** Grows with each edit. Earlier versions are not kept. */
    version: integer().notNull(),
    person: uuid().notNull(),
    kind: text().notNull(),
    kindVersion: integer().notNull(),
    status: text().$type<PreferenceStatus>().notNull(),
    habit: jsonb().$type<Habit>().notNull(),
    /** The habit before any edit, so that it is not proposed again. */
    proposal: jsonb().$type<Habit>().notNull(),
    contrast: jsonb().$type<Contrast>().notNull(),
    proposedAt: time().notNull(),
    changedAt: time().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant, table.id] }),
    index("preferences_by_person").on(table.tenant, table.person),
  ],
);
