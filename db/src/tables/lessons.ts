import type { AgentRuns, Comparison, Replay, Struck, TableRow } from "@overrule/core";
import {
  type AnyPgColumn,
  bigserial,
  foreignKey,
  index,
  integer,
  jsonb,
  primaryKey,
  text,
  uuid,
} from "drizzle-orm/pg-core";
import { overrule, tenant, time } from "../columns.ts";
import { allVersions } from "./lesson-versions.ts";
import { traces } from "./traces.ts";

const versionColumns = () => ({ tenant: tenant(), lessonId: text().notNull(), version: integer().notNull() });

const ofVersion = (name: string, table: Record<"tenant" | "lessonId" | "version", AnyPgColumn>) =>
  foreignKey({
    name,
    columns: [table.tenant, table.lessonId, table.version],
    foreignColumns: [allVersions.tenant, allVersions.id, allVersions.version],
  }).onDelete("cascade");

/** The rows of a table lesson. Stored outside its content, so that lists of lessons stay small. */
export const tableRows = overrule.table(
  "table_rows",
  { ...versionColumns(), rows: jsonb().$type<TableRow[]>().notNull(), struck: jsonb().$type<Struck[]>().notNull() },
  (table) => [
    primaryKey({ columns: [table.tenant, table.lessonId, table.version] }),
    ofVersion("table_rows_version", table),
  ],
);

/** The corrections that a version fixes. Its quotations are rendered from their traces. */
export const evidence = overrule.table(
  "evidence",
  {
    ...versionColumns(),
    kind: text().notNull(),
    traceId: text().notNull(),
    /**
     * A copy of the trace's `decidedAt`, maintained by triggers, so that the ledger can page
     * through a version's evidence.
     */
    decidedAt: time(),
    /** For a proposed note: a model's answers to this instruction's request, with the note and without. */
    comparison: jsonb().$type<Comparison>(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant, table.lessonId, table.version, table.traceId] }),
    index("evidence_by_time").on(table.tenant, table.lessonId, table.version, table.decidedAt, table.traceId),
    index("evidence_by_trace").on(table.tenant, table.kind, table.traceId),
    ofVersion("evidence_version", table),
    foreignKey({
      name: "evidence_trace",
      columns: [table.tenant, table.kind, table.traceId],
      foreignColumns: [traces.tenant, traces.kind, traces.id],
    }).onDelete("cascade"),
  ],
);

export const replays = overrule.table(
  "replays",
  {
    id: bigserial({ mode: "number" }).primaryKey(),
    ...versionColumns(),
    /** Proposal and approval replays are kept. Each refresh replay replaces the previous one. */
    occasion: text().$type<"proposal" | "approval" | "refresh">().notNull(),
    result: jsonb().$type<Replay>().notNull(),
    /** The trace whose reason the lesson quotes. */
    quoted: text(),
    /** Detects a change in the evidence without reading its rows. */
    evidenceHash: text().notNull(),
    at: time().notNull(),
  },
  (table) => [
    index("replays_by_version").on(table.tenant, table.lessonId, table.version, table.id),
    ofVersion("replays_version", table),
  ],
);

/** The latest runs of a real agent with and without the version. */
export const agentReplays = overrule.table(
  "agent_replays",
  { ...versionColumns(), runs: jsonb().$type<AgentRuns>().notNull(), at: time().notNull() },
  (table) => [
    primaryKey({ columns: [table.tenant, table.lessonId, table.version] }),
    ofVersion("agent_replays_version", table),
  ],
);

/** A person said "forget this": the version is no longer recalled for them. */
export const mutes = overrule.table(
  "mutes",
  { ...versionColumns(), person: uuid().notNull(), at: time().notNull() },
  (table) => [
    primaryKey({ columns: [table.tenant, table.person, table.lessonId, table.version] }),
    ofVersion("mutes_version", table),
  ],
);
