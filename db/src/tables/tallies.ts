import { boolean, date, doublePrecision, integer, primaryKey, text } from "drizzle-orm/pg-core";
import { overrule, tenant, time } from "../columns.ts";

// Database triggers keep both tables equal to the stored traces, whoever writes or deletes those.

/** A kind's traces, counted by the day in UTC on which they were decided. */
export const dayTallies = overrule.table(
  "day_tallies",
  {
    tenant: tenant(),
    kind: text().notNull(),
    day: date().notNull(),
    /** Decisions that a replay can read. */
    cases: integer().notNull(),
    /** Proposals that a person decided on. */
    attempts: integer().notNull(),
    accepted: integer().notNull(),
    corrections: integer().notNull(),
    /** When the newest decision was received. */
    receivedAt: time(),
    /** When a running agent last proposed. */
    streamedAt: time(),
  },
  (table) => [primaryKey({ columns: [table.tenant, table.kind, table.day] })],
);

/** The decided proposals for which a version was recalled, or held out. */
export const lessonTallies = overrule.table(
  "lesson_tallies",
  {
    tenant: tenant(),
    lessonId: text().notNull(),
    version: integer().notNull(),
    /** The holdout share that applied to these cases. */
    share: doublePrecision().notNull(),
    heldOut: boolean().notNull(),
    attempts: integer().notNull(),
    accepted: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant, table.lessonId, table.version, table.share, table.heldOut] })],
);
