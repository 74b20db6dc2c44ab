import type { Grounds } from "@overrule/core";
import { text, unique, uuid } from "drizzle-orm/pg-core";
import { overrule, tenant, time } from "../columns.ts";

/** A row for each switch that is on. */
export const killSwitches = overrule.table(
  "kill_switches",
  {
    tenant: tenant(),
    /** Null stops every kind. */
    kind: text(),
    why: text().$type<Grounds>().notNull(),
    person: uuid(),
    at: time().notNull(),
  },
  (table) => [unique().on(table.tenant, table.kind)],
);
