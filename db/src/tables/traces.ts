import type { Action, Checked, Facts, Step, VersionRef } from "@overrule/core";
import { sql } from "drizzle-orm";
import { bigint, bigserial, boolean, index, integer, jsonb, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { names, overrule, tenant, time } from "../columns.ts";

export const traces = overrule.table(
  "traces",
  {
    tenant: tenant(),
    kind: text().notNull(),
    id: text().notNull(),
    /** The ids of halves that were joined to this trace by its case. */
    otherIds: names(),
    /** Taken anew on every change, so that a reader can ask for what changed since. */
    seq: bigserial({ mode: "number" }).notNull(),
    kindVersion: integer().notNull(),
    caseId: text(),
    subject: uuid(),
    facts: jsonb().$type<Facts>(),
    proposed: jsonb().$type<Action>(),
    rationale: text(),
    recalled: jsonb().$type<VersionRef[]>(),
    holdout: jsonb().$type<VersionRef[]>(),
    checked: jsonb().$type<Checked>(),
    fromServer: names(),
    actor: uuid(),
    teams: names(),
    decided: jsonb().$type<Action>(),
    reason: text(),
    oneOff: boolean().notNull(),
    missedSteps: names(),
    steps: jsonb().$type<Step[]>().notNull(),
    revision: bigint({ mode: "number" }).notNull(),
    correction: boolean().notNull(),
    /** Why it may be stored: "consent", a basis that the host stated, or "server" where a server's key vouched. */
    basis: text().notNull(),
    decidedAt: time(),
    receivedAt: time().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant, table.kind, table.id] }),
    index("traces_by_seq").on(table.tenant, table.seq),
    index("traces_by_kind").on(table.tenant, table.kind, table.seq),
    index("traces_by_case").on(table.tenant, table.kind, table.caseId).where(sql`${table.caseId} is not null`),
  ],
);
