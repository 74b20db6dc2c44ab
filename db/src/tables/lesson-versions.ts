import type { Contrast, Draft, Origin, Status, Wording } from "@overrule/core";
import { sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import {
  check,
  doublePrecision,
  index,
  integer,
  jsonb,
  primaryKey,
  text,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import { overrule, tenant, time } from "../columns.ts";

/** The parts of a lesson that people wrote, each under a name that its form chooses. */
export type ErasableText = Partial<Record<string, string>>;

const sharedColumns = () => ({
  tenant: tenant(),
  id: text().notNull(),
  version: integer().notNull(),
  kind: text().notNull(),
  kindVersion: integer().notNull(),
  /** Trigger, exceptions, action, steps, overrides, scope and level. A database trigger keeps it from changing. */
  content: jsonb().$type<Draft>().notNull(),
  /** Apart from `content`, so that erasure can clear it. */
  wording: jsonb().$type<Wording>(),
  /** What the lesson's form keeps out of `content` for the same reason. */
  erasableText: jsonb().$type<ErasableText>(),
  status: text().$type<Status>().notNull(),
  cause: text(),
  origin: text().$type<Origin>().notNull(),
  writtenBy: uuid(),
  /** The share of matching cases that it is kept from. */
  holdoutShare: doublePrecision().notNull(),
  confirmedAt: time(),
  /** From when people decided against it. */
  turnedAt: time(),
  /** Why it is flagged while it stays active. Most of these would take any lesson but a gate out of recall. */
  doubt: text().$type<"unconfirmed" | "counterexamples" | "no_evidence" | "muted">(),
  proposedAt: time().notNull(),
  changedAt: time().notNull(),
  changedBy: uuid(),
});

/** Every version of every lesson, preferences included. Use `lessonVersions`, unless the code is about preferences. */
export const allVersions = overrule.table(
  "lesson_versions",
  {
    ...sharedColumns(),
    /** The person whose preference this is, and who alone approves it. Null where reviewers approve. It never changes. */
    owner: uuid(),
    /** Why a preference was proposed. */
    contrast: jsonb().$type<Contrast>(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant, table.id, table.version] }),
    uniqueIndex("lesson_versions_one_active").on(table.tenant, table.id).where(sql`${table.status} = 'active'`),
    uniqueIndex("lesson_versions_one_proposed").on(table.tenant, table.id).where(sql`${table.status} = 'proposed'`),
    index("lesson_versions_by_kind").on(table.tenant, table.kind, table.status),
    index("lesson_versions_by_owner").on(table.tenant, table.owner).where(sql`${table.owner} is not null`),
    // What no reviewer has approved is for its owner alone, is never enforced, and overrides nothing.
    check(
      "preference_is_own_advice",
      sql`${table.owner} is null or (${table.contrast} is not null and ${table.content}->'overrides' is not distinct from '[]'
        and ${table.content} @> jsonb_build_object('level', 'advise', 'scope', jsonb_build_object('type', 'person', 'id', ${table.owner})))`,
    ),
  ],
);

const sharedNames = Object.keys(sharedColumns()).map(toSnakeCase).join(", ");

/** The one place that hides preferences. `xmin`, a row's last writer, is listed because a view has no system columns. */
export const reviewedVersionsView = overrule
  .view("reviewed_versions", {})
  .as(sql.raw(`select ${sharedNames}, xmin from overrule.lesson_versions where owner is null`));

/**
 * The versions that reviewers approve. This is the view above, declared as a table so that Drizzle also writes through
 * it. No query on it can read, change or delete a preference.
 */
export const lessonVersions = overrule.table("reviewed_versions", sharedColumns());
