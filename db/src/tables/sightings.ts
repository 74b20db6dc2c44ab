import type { Unreadable } from "@overrule/core";
import { primaryKey, text } from "drizzle-orm/pg-core";
import { overrule, tenant, time } from "../columns.ts";

/** Last-seen times, for the preflight, of activity that leaves no other record. */
export const sightings = overrule.table(
  "sightings",
  { tenant: tenant(), what: text().$type<"write" | "distiller" | "reviewer">().notNull(), at: time().notNull() },
  (table) => [primaryKey({ columns: [table.tenant, table.what] })],
);

/** When a value last could not be read, for the preflight. `field` is a declared name, or empty. No value is kept. */
export const unreadables = overrule.table(
  "unreadables",
  {
    tenant: tenant(),
    kind: text().notNull(),
    part: text().$type<Unreadable["part"]>().notNull(),
    field: text().notNull(),
    at: time().notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant, table.kind, table.part, table.field] })],
);
