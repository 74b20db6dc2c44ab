import type {
  Action,
  Draft,
  Facts,
  Flag,
  KindSpec,
  Replay,
  Role,
  Status,
  Step,
  VersionRef,
  Wording,
} from "@overrule/core";
import { sql } from "drizzle-orm";
import {
  type AnyPgColumn,
  bigint,
  bigserial,
  boolean,
  foreignKey,
  index,
  integer,
  jsonb,
  pgSchema,
  primaryKey,
  text,
  timestamp,
  unique,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";

/** A schema of its own, so that Overrule can share the host's database. */
export const overrule = pgSchema("overrule");

const time = () => timestamp({ withTimezone: true });
const tenant = () => text().notNull();
const names = () => jsonb().$type<string[]>().notNull();

export const tenants = overrule.table("tenants", {
  id: text().primaryKey(),
  /** Keys the hashes in `tombstones`. */
  hashKey: text().notNull(),
  createdAt: time().notNull(),
});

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

export const keys = overrule.table("keys", {
  id: uuid().primaryKey(),
  tenant: tenant(),
  role: text().$type<Role>().notNull(),
  hash: text().notNull().unique(),
  createdAt: time().notNull(),
  revokedAt: time(),
});

export const kinds = overrule.table(
  "kinds",
  {
    tenant: tenant(),
    name: text().notNull(),
    version: integer().notNull(),
    spec: jsonb().$type<KindSpec>().notNull(),
    current: boolean().notNull(),
    createdAt: time().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant, table.name, table.version] }),
    uniqueIndex("kinds_one_current").on(table.tenant, table.name).where(sql`${table.current}`),
  ],
);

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

export const lessonVersions = overrule.table(
  "lesson_versions",
  {
    tenant: tenant(),
    id: text().notNull(),
    version: integer().notNull(),
    kind: text().notNull(),
    kindVersion: integer().notNull(),
    /** Trigger, exceptions, action, steps, overrides, scope and level. A database trigger keeps it from changing. */
    content: jsonb().$type<Draft>().notNull(),
    /** Apart from `content`, so that erasure can clear it. */
    wording: jsonb().$type<Wording>(),
    status: text().$type<Status>().notNull(),
    cause: text(),
    proposedAt: time().notNull(),
    changedAt: time().notNull(),
    changedBy: uuid(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant, table.id, table.version] }),
    uniqueIndex("lesson_versions_one_active").on(table.tenant, table.id).where(sql`${table.status} = 'active'`),
    uniqueIndex("lesson_versions_one_proposed").on(table.tenant, table.id).where(sql`${table.status} = 'proposed'`),
    index("lesson_versions_by_kind").on(table.tenant, table.kind, table.status),
  ],
);

const versionColumns = () => ({ tenant: tenant(), lessonId: text().notNull(), version: integer().notNull() });

const ofVersion = (name: string, table: Record<"tenant" | "lessonId" | "version", AnyPgColumn>) =>
  foreignKey({
    name,
    columns: [table.tenant, table.lessonId, table.version],
    foreignColumns: [lessonVersions.tenant, lessonVersions.id, lessonVersions.version],
  }).onDelete("cascade");

/** The corrections that a version fixes. Its quotations are rendered from their traces. */
export const evidence = overrule.table(
  "evidence",
  { ...versionColumns(), kind: text().notNull(), traceId: text().notNull() },
  (table) => [
    primaryKey({ columns: [table.tenant, table.lessonId, table.version, table.traceId] }),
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
    /** Those of a proposal and an approval are kept. The latest refresh replaces the one before. */
    occasion: text().$type<"proposal" | "approval" | "refresh">().notNull(),
    result: jsonb().$type<Replay>().notNull(),
    /** The trace whose reason the lesson quotes. */
    quoted: text(),
    /** Tells whether the evidence has changed, without reading it. */
    evidenceHash: text().notNull(),
    at: time().notNull(),
  },
  (table) => [
    index("replays_by_version").on(table.tenant, table.lessonId, table.version, table.id),
    ofVersion("replays_version", table),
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

/** What a person should look at: blocked lessons, disagreements, and corrections that nothing explains. */
export const flags = overrule.table(
  "flags",
  {
    tenant: tenant(),
    /** A hash of what it is about, so that the same finding is one flag. */
    id: text().notNull(),
    kind: text().notNull(),
    type: text().$type<Flag["type"]>().notNull(),
    cause: text().$type<Flag["cause"]>().notNull(),
    /** In the kind's words and ours, never a person's. */
    message: text().notNull(),
    /** One side of a disagreement. A blocked lesson is not kept, since it may name a person. */
    lesson: jsonb().$type<Draft>(),
    count: integer().notNull(),
    /** The count at which a reviewer dismissed it. */
    dismissedCount: integer(),
    traceIds: names(),
    at: time().notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant, table.id] })],
);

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
  (table) => [index("audit_by_tenant").on(table.tenant, table.id)],
);
