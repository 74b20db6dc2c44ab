import type { FieldRecord } from "@overrule/core";
import { jsonb, primaryKey, text } from "drizzle-orm/pg-core";
import { overrule, tenant } from "../columns.ts";

/** What has been seen of each field and tool of an agent. The kind's spec lists those whose values are stored. */
export const fields = overrule.table(
  "fields",
  {
    tenant: tenant(),
    kind: text().notNull(),
    part: text().$type<"fact" | "argument" | "tool">().notNull(),
    /** A keyed hash instead of the name, while the name could be personal data. */
    name: text().notNull(),
    record: jsonb().$type<FieldRecord>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant, table.kind, table.part, table.name] })],
);
