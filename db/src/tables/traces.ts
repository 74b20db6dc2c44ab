import type { Action, Checked, Facts, Flaw, Instruction, Step, VersionRef } from "@overrule/core";
import type { Drafted, Edit } from "@overrule/language";
import { sql } from "drizzle-orm";
import {
  bigint,
  bigserial,
  boolean,
  foreignKey,
  index,
  integer,
  jsonb,
  primaryKey,
  text,
  uuid,
} from "drizzle-orm/pg-core";
import { names, overrule, tenant, time } from "../columns.ts";
import { searchVector } from "../search.ts";

export const traces = overrule.table(
  "traces",
  {
    tenant: tenant(),
    kind: text().notNull(),
    id: text().notNull(),
    /** The ids of halves that were joined to this trace by its case. */
    otherIds: names(),
    /** Reassigned on every change, as the cursor of the change feed. */
    seq: bigserial({ mode: "number" }).notNull(),
    kindVersion: integer().notNull(),
    caseId: text(),
    subject: uuid(),
    facts: jsonb().$type<Facts>(),
    proposed: jsonb().$type<Action>(),
    drafted: jsonb().$type<Drafted>(),
    rationale: text(),
    recalled: jsonb().$type<VersionRef[]>(),
    holdout: jsonb().$type<VersionRef[]>(),
    checked: jsonb().$type<Checked>(),
    fromServer: names(),
    actor: uuid(),
    teams: names(),
    decided: jsonb().$type<Action>(),
    edit: jsonb().$type<Edit>(),
    instruction: jsonb().$type<Instruction>(),
    /** Whether an instruction that counts as evidence is about this proposal. */
    correctedInChat: boolean().notNull().default(false),
    /** For an instruction, a copy of its text, so that search and the one-off check cover it. */
    reason: text(),
    oneOff: boolean().notNull(),
    /** The stored result of `isOneOff` on the reason, for SQL queries and tallies. */
    oneOffInReason: boolean().notNull().default(false),
    missedSteps: names(),
    steps: jsonb().$type<Step[]>().notNull(),
    revision: bigint({ mode: "number" }).notNull(),
    correction: boolean().notNull(),
    /** Why a reviewer ruled that nothing may be learned from it. */
    notEvidence: text().$type<Flaw>(),
    /**
     * The legal basis for storing it: "consent", a basis that the host stated, or "server" if a
     * server key sent it.
     */
    basis: text().notNull(),
    decidedAt: time(),
    receivedAt: time().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant, table.kind, table.id] }),
    index("traces_by_seq").on(table.tenant, table.seq),
    index("traces_by_kind").on(table.tenant, table.kind, table.seq),
    index("traces_by_case").on(table.tenant, table.kind, table.caseId).where(sql`${table.caseId} is not null`),
    // Every call that a thread made under one id.
    index("traces_by_call")
      .on(table.tenant, table.kind, sql`split_part(${table.id}, '~', 1)`)
      .where(sql`strpos(${table.id}, '~') > 0`),
    index("traces_by_actor").on(table.actor, table.seq).where(sql`${table.actor} is not null`),
    index("traces_by_subject").on(table.subject, table.seq).where(sql`${table.subject} is not null`),
    index("traces_by_age").on(table.tenant, table.kind, table.receivedAt),
    // Finds an agent's calls whose undo window is still open.
    index("traces_undecided").on(table.tenant, table.kind, table.receivedAt).where(sql`${table.decided} is null`),
    index("instructions_by_proposal")
      .on(table.tenant, table.kind, sql`(${table.instruction} ->> 'about')`)
      .where(sql`${table.instruction} is not null`),
    index("corrections_by_time").on(table.tenant, table.decidedAt, table.id).where(sql`${table.correction}`),
    index("corrections_by_kind")
      .on(table.tenant, table.kind, table.decidedAt, table.id)
      .where(sql`${table.correction}`),
    index("corrections_by_actor")
      .on(table.tenant, table.actor, table.decidedAt, table.id)
      .where(sql`${table.correction} and ${table.actor} is not null`),
    index("corrections_by_decision")
      .on(table.tenant, sql`(${table.decided} ->> 'decision')`, table.decidedAt, table.id)
      .where(sql`${table.correction}`),
    index("corrections_one_off")
      .on(table.tenant, table.decidedAt, table.id)
      .where(sql`${table.correction} and (${table.oneOff} or ${table.oneOffInReason})`),
    index("corrections_not_evidence")
      .on(table.tenant, table.decidedAt, table.id)
      .where(sql`${table.notEvidence} is not null`),
    // Every search reads the whole pending list, and the embedded database has no autovacuum to empty it.
    index("corrections_by_search")
      .using("gin", searchVector(table), sql`(array[${table.actor}])`)
      .with({ gin_pending_list_limit: 128 })
      .where(sql`${table.correction}`),
  ],
);

type Answer = Pick<typeof traces.$inferSelect, "decided" | "reason" | "oneOff" | "teams" | "steps" | "revision">;

/** The last minutes' reviews by call id, which may belong to a call that is stored late, and the answers that they replaced. */
export const recentAnswers = overrule.table(
  "recent_answers",
  {
    tenant: tenant(),
    kind: text().notNull(),
    traceId: text().notNull(),
    /** In epoch milliseconds, by the host's clock. 0 for an answer that was read from a run. */
    madeAt: bigint({ mode: "number" }).notNull(),
    byCallId: boolean().notNull(),
    person: uuid(),
    /** Its `decided` is null for an acceptance. */
    answer: jsonb().$type<Answer>().notNull(),
    at: time().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant, table.kind, table.traceId, table.madeAt] }),
    foreignKey({
      name: "recent_answers_trace",
      columns: [table.tenant, table.kind, table.traceId],
      foreignColumns: [traces.tenant, traces.kind, traces.id],
    }).onDelete("cascade"),
  ],
);

/** Records each deleted batch of traces, for readers of a kind's change feed. */
export const removals = overrule.table(
  "removals",
  {
    tenant: tenant(),
    kind: text().notNull(),
    /** From the sequence of `traces.seq`. */
    seq: bigint({ mode: "number" }).notNull(),
    cause: text().$type<"erasure" | "retention">().notNull(),
    /** The `removalMark` hash of each id, since the ids themselves must be deleted. */
    marks: jsonb().$type<number[]>().notNull(),
    at: time().notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant, table.kind, table.seq] })],
);
