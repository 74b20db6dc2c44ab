import { OverruleError, type Status, type Version, type VersionRef } from "@overrule/core";
import { evidence, lessonVersions } from "@overrule/db";
import { and, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import { type Details, record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { loadWhole, restoreText } from "../forms/index.ts";
import { announceChange } from "../recall/announce.ts";
import { lock } from "../store/store.ts";

export type VersionRow = typeof lessonVersions.$inferSelect;

/** Approved, and not yet retired. */
export const IN_FORCE: Status[] = ["active", "stale", "suspended"];

const converted = new WeakMap<object, Version>();

/** Cached for each row, because every replay converts all the active versions. */
export function asVersion(row: Pick<VersionRow, "id" | "version" | "content">) {
  const version = converted.get(row) ?? { id: row.id, version: row.version, ...row.content };
  converted.set(row, version);
  return version;
}

type Filter = { id?: string; kind?: string; status?: Status; where?: SQL };

/** Oldest lesson first. A table that is proposed or in force comes with its rows. */
export async function findVersions(context: Context, filter: Filter) {
  const rows = await listVersions(context, filter);
  for (const row of rows) if (row.status === "proposed" || IN_FORCE.includes(row.status)) await loadWhole(context, row);
  return rows;
}

/** Like `findVersions`, but without table rows. Use it for display, not for matching. */
export async function listVersions({ db, tenant }: Context, filter: Filter) {
  const { id, kind, status, version } = lessonVersions;
  const rows = await db
    .select()
    .from(lessonVersions)
    .where(
      and(
        eq(lessonVersions.tenant, tenant),
        filter.id === undefined ? undefined : eq(id, filter.id),
        filter.kind === undefined ? undefined : eq(kind, filter.kind),
        filter.status && eq(status, filter.status),
        filter.where,
      ),
    )
    .orderBy(sql`length(${id})`, id, version);
  return rows.map(restoreText);
}

export const lessonChangedError = (id: string, change: string) =>
  new OverruleError(
    409,
    "lesson_changed",
    `Lesson ${id} changed while you were reviewing it (${change}). See it as it is now.`,
  );

/**
 * Returns the version, or throws an error that says what changed if its status is not in
 * `expected`.
 */
export async function requireVersion(context: Context, { id, version }: VersionRef, ...expected: Status[]) {
  const versions = await listVersions(context, { id });
  const row = versions.find((candidate) => candidate.version === version);
  const latest = versions.at(-1)?.version;
  if (!row) {
    const what = latest ? `Lesson ${id} has no version ${version}.` : `There is no lesson ${id}.`;
    throw new OverruleError(404, "unknown_lesson", what, "id");
  }
  if (expected.length > 0 && !expected.includes(row.status)) {
    const change = latest === version ? `it is now ${row.status}` : `version ${version}, now ${latest}`;
    throw lessonChangedError(id, change);
  }
  return loadWhole(context, row);
}

/** Runs `change` in a transaction, as the tenant's only writer of lessons and kinds. */
export function changingLessons<Result>(context: Context, change: (within: Context) => Promise<Result>) {
  // The change counter is incremented only after the transaction ends. Until then the recall cache
  // is still valid, and reloading it would block.
  const changes = { ...context.changes, count: 0 };
  return context.db
    .transaction(async (db) => {
      await lock(db, context.tenant, "lessons");
      return change({ ...context, db, changes });
    })
    .finally(() => {
      if (changes.count > 0 || !changes.isSoleWriter) context.changes.count++;
    });
}

/** Updates a version's mutable columns, in the database and in `row`. */
export async function updateVersion({ db, tenant }: Context, row: VersionRow, change: Partial<VersionRow>) {
  const { id, version } = lessonVersions;
  await db
    .update(lessonVersions)
    .set(change)
    .where(and(eq(lessonVersions.tenant, tenant), eq(id, row.id), eq(version, row.version)));
  return Object.assign(row, change);
}

/** A model's answers serve only the review of a proposed note, and may repeat its words, so they go when that ends. */
export async function clearComparisons({ db, tenant }: Context, { id, version }: VersionRef) {
  const ofVersion = and(eq(evidence.tenant, tenant), eq(evidence.lessonId, id), eq(evidence.version, version));
  await db
    .update(evidence)
    .set({ comparison: null })
    .where(and(ofVersion, isNotNull(evidence.comparison)));
}

/** `details` go into the audit log beside the cause. */
export async function setStatus(
  context: Context,
  row: VersionRow,
  status: Status,
  cause: string,
  person: string | null,
  details: Details = {},
) {
  if (status === "active" || row.status === "active") await announceChange(context);
  await record(context, `lesson.${status}`, { lesson: row.id, version: row.version, cause, ...details }, person);
  if (row.status === "proposed" && row.content.note) await clearComparisons(context, row);
  const confirmed = status === "active" && { confirmedAt: context.now, turnedAt: null };
  return updateVersion(context, row, {
    status,
    cause,
    changedAt: context.now,
    changedBy: person,
    doubt: null,
    ...confirmed,
  });
}
