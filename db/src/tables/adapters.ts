import type {
  Adapter,
  AdapterFile,
  AdapterFileName,
  AdapterPrompt,
  AdapterStatus,
  Dataset,
  Evaluation,
  VersionRef,
} from "@overrule/core";
import { doublePrecision, foreignKey, index, integer, jsonb, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { overrule, tenant, time } from "../columns.ts";
import { traces } from "./traces.ts";

/** The library of LoRA adapters. A row outlives its files, as the record of what was trained. */
export const adapters = overrule.table(
  "adapters",
  {
    tenant: tenant(),
    id: uuid().notNull(),
    kind: text().notNull(),
    kindVersion: integer().notNull(),
    baseModel: text().notNull(),
    baseRevision: text(),
    lessons: jsonb().$type<VersionRef[]>().notNull(),
    prompt: jsonb().$type<AdapterPrompt>().notNull(),
    epochs: integer().notNull(),
    /** The examples and tests. Cleared when training ends. */
    dataset: jsonb().$type<Dataset>(),
    examples: jsonb().$type<Adapter["examples"]>().notNull(),
    status: text().$type<AdapterStatus>().notNull(),
    cause: text(),
    progress: doublePrecision().notNull(),
    evaluation: jsonb().$type<Evaluation>(),
    files: jsonb().$type<AdapterFile[]>().notNull(),
    createdAt: time().notNull(),
    changedAt: time().notNull(),
    changedBy: uuid(),
  },
  (table) => [primaryKey({ columns: [table.tenant, table.id] })],
);

const adapterColumns = () => ({ tenant: tenant(), adapter: uuid().notNull() });

/** The corrections that an adapter's examples came from. */
export const adapterTraces = overrule.table(
  "adapter_traces",
  { ...adapterColumns(), kind: text().notNull(), traceId: text().notNull() },
  (table) => [
    primaryKey({ columns: [table.tenant, table.adapter, table.traceId] }),
    index("adapter_traces_by_trace").on(table.tenant, table.kind, table.traceId),
    foreignKey({
      name: "adapter_traces_adapter",
      columns: [table.tenant, table.adapter],
      foreignColumns: [adapters.tenant, adapters.id],
    }).onDelete("cascade"),
    foreignKey({
      name: "adapter_traces_trace",
      columns: [table.tenant, table.kind, table.traceId],
      foreignColumns: [traces.tenant, traces.kind, traces.id],
    }).onDelete("cascade"),
  ],
);

/** An adapter's files, in parts. They are in the database so that backups, tenants and erasure cover them. */
export const adapterParts = overrule.table(
  "adapter_parts",
  {
    ...adapterColumns(),
    name: text().$type<AdapterFileName>().notNull(),
    part: integer().notNull(),
    /** Base64. */
    data: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant, table.adapter, table.name, table.part] }),
    foreignKey({
      name: "adapter_parts_adapter",
      columns: [table.tenant, table.adapter],
      foreignColumns: [adapters.tenant, adapters.id],
    }).onDelete("cascade"),
  ],
);
