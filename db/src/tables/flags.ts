import type { Draft, Flag } from "@overrule/core";
import { integer, jsonb, primaryKey, text } from "drizzle-orm/pg-core";
import { names, overrule, tenant, time } from "../columns.ts";

/** Findings for a reviewer: blocked lessons, disagreements and unexplained corrections. */
export const flags = overrule.table(
  "flags",
  {
    tenant: tenant(),
    /** A hash of the flag's subject, so that a repeated finding updates one flag. */
    id: text().notNull(),
    kind: text().notNull(),
    type: text().$type<Flag["type"]>().notNull(),
    cause: text().$type<Flag["cause"]>().notNull(),
    /** Built from the kind's names and our own wording, never from a person's text. */
    message: text().notNull(),
    /** One side of a disagreement. A blocked lesson is not kept, since it may name a person. */
    lesson: jsonb().$type<Draft>(),
    count: integer().notNull(),
    /** The count at which a reviewer dismissed it. */
    dismissedCount: integer(),
    traceIds: names(),
    at: time().notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant, table.id] })],
);
