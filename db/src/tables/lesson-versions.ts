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
  /** Stored outside `content`, so that erasure can clear it. */
  wording: jsonb().$type<Wording>(),
  /** Form-specific text, stored outside `content` so that erasure can clear it. */
  erasableText: jsonb().$type<ErasableText>(),
  status: text().$type<Status>().notNull(),
  cause: text(),
  origin: text().$type<Origin>().notNull(),
  writtenBy: uuid(),
  /** The share of matching cases from which the lesson is withheld, as a control group. */
  holdoutShare: doublePrecision().notNull(),
  confirmedAt: time(),
  /** When people started deciding against the lesson. */
  turnedAt: time(),
  /**
   * Why the version is flagged while staying active. Most of these causes remove any lesson except
   * a gate from recall.
   */
  doubt: text().$type<"unconfirmed" | "counterexamples" | "no_evidence" | "muted" | "repeated">(),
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
    // No reviewer approves a preference, so it applies only to its owner, is never enforced, and
    // overrides nothing.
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
