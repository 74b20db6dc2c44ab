import { primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import { overrule, tenant, time } from "../columns.ts";

/** The only place that ties a random id to the host's id and name for a person. */
export const people = overrule.table(
  "people",
  {
    id: uuid().primaryKey(),
    tenant: tenant(),
    hostId: text().notNull(),
    name: text(),
    consentedAt: time(),
  },
  (table) => [unique().on(table.tenant, table.hostId)],
);

/** Keyed hashes of what was erased and must not come back. */
export const tombstones = overrule.table("tombstones", { tenant: tenant(), hash: text().notNull() }, (table) => [
  primaryKey({ columns: [table.tenant, table.hash] }),
]);
