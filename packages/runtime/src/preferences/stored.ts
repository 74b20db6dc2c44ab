import type { Preference } from "@overrule/client";
import { asDraft, blockOnHabit, type KindSpec, OverruleError, sentencesOf } from "@overrule/core";
import { preferences } from "@overrule/db";
import { and, desc, eq } from "drizzle-orm";
import { type Details, record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { kindVersions } from "../kinds/kinds.ts";
import { outgrown } from "../lessons/outgrown.ts";
import { announceChange } from "../recall/announce.ts";

export type PreferenceRow = typeof preferences.$inferSelect;
type Filter = Partial<Pick<PreferenceRow, "id" | "person" | "kind" | "status">>;

/** Newest first. */
export function findPreferences({ db, tenant }: Context, filter: Filter) {
  const given = Object.entries(filter).filter(([, value]) => value !== undefined);
  const wanted = given.map(([name, value]) => eq(preferences[name as keyof Filter], value));
  return db
    .select()
    .from(preferences)
    .where(and(eq(preferences.tenant, tenant), ...wanted))
    .orderBy(desc(preferences.proposedAt), preferences.id);
}

export const unknownPreference = (id: string) =>
  new OverruleError(404, "unknown_preference", `There is no preference ${id}.`, "id");

/** How its kind has changed, so that it cannot be followed. */
export const unfitOf = (specAt: (kind: string, version?: number) => KindSpec, row: PreferenceRow) =>
  outgrown(specAt(row.kind, row.kindVersion), specAt(row.kind), asDraft(row.habit)) ??
  blockOnHabit(specAt(row.kind), row.habit)?.message;

/** Gives the function that shows a row. */
export async function viewerFor(context: Context) {
  const specAt = await kindVersions(context);
  return (row: PreferenceRow): Preference => {
    const { tenant, person, kindVersion, proposal, proposedAt, changedAt, ...shown } = row;
    return {
      ...shown,
      sentences: sentencesOf(specAt(row.kind, kindVersion), asDraft(row.habit)),
      unfit: unfitOf(specAt, row) ?? null,
      proposedAt: proposedAt.toISOString(),
      changedAt: changedAt.toISOString(),
    };
  };
}

/** Call it within `changingLessons`. */
export async function changePreference(
  context: Context,
  row: PreferenceRow,
  change: Partial<PreferenceRow>,
  by: string | null,
  details: Details = {},
) {
  const changed = { ...row, ...change, changedAt: context.now };
  await context.db
    .update(preferences)
    .set(changed)
    .where(and(eq(preferences.tenant, row.tenant), eq(preferences.id, row.id)));
  const event = `preference.${change.status ?? "edited"}`;
  await record(context, event, { preference: row.id, version: changed.version, ...details }, by);
  await announceChange(context);
  return (await viewerFor(context))(changed);
}
