import { primaryKey, text } from "drizzle-orm/pg-core";
import { overrule, tenant, time } from "../columns.ts";

/** When the preflight last saw each of the things that leave no other record. */
export const sightings = overrule.table(
  "sightings",
  { tenant: tenant(), what: text().$type<"write" | "distiller" | "reviewer">().notNull(), at: time().notNull() },
  (table) => [primaryKey({ columns: [table.tenant, table.what] })],
);
