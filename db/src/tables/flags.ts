import type { Draft, Flag } from "@overrule/core";
import { integer, jsonb, primaryKey, text } from "drizzle-orm/pg-core";
import { names, overrule, tenant, time } from "../columns.ts";

/** What a person should look at: blocked lessons, disagreements, and corrections that nothing explains. */
export const flags = overrule.table(
  "flags",
  {
    tenant: tenant(),
    /** A hash of what it is about, so that the same finding is one flag. */
    id: text().notNull(),
    kind: text().notNull(),
    type: text().$type<Flag["type"]>().notNull(),
    cause: text().$type<Flag["cause"]>().notNull(),
    /** In the kind's words and ours, never a person's. */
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
