import { sql } from "drizzle-orm";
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
  (table) => [
    index("audit_by_tenant").on(table.tenant, table.id),
    index("audit_by_event").on(table.tenant, table.event, table.id),
    index("audit_by_person").on(table.tenant, table.person, table.id).where(sql`${table.person} is not null`),
    index("audit_by_lesson").on(table.tenant, sql`(${table.details} ->> 'lesson')`, table.id),
  ],
);
