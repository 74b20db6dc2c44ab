import { bigserial, index, jsonb, text, uuid } from "drizzle-orm/pg-core";
import { overrule, tenant, time } from "../columns.ts";

/** Append-only, and free of personal text: ids and codes. */
export const audit = overrule.table(
  "audit",
  {
    id: bigserial({ mode: "number" }).primaryKey(),
    tenant: tenant(),
    at: time().notNull(),
    event: text().notNull(),
    person: uuid(),
    key: text(),
    details: jsonb().$type<Record<string, string | number | null>>().notNull(),
  },
  (table) => [index("audit_by_tenant").on(table.tenant, table.id), index("audit_by_person").on(table.person)],
);
