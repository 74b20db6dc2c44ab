// A preference is a lesson in one person's scope which that person, its owner, approves. Only its first version, as it
// was proposed, and its latest are kept.
import type { Preference } from "@overrule/client";
import {
  asDraft,
  blockOnHabit,
  type Contrast,
  type Draft,
  grouped,
  type Habit,
  habitOf,
  type KindSpec,
  OverruleError,
  PREFERENCE_STATUSES,
  type PreferenceStatus,
  sentencesOf,
} from "@overrule/core";
import { allVersions } from "@overrule/db";
import { and, desc, eq, isNotNull } from "drizzle-orm";
import { type Details, record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { kindVersions, type StoredKind } from "../kinds/kinds.ts";
import { incompatibilityOf } from "../lessons/incompatibility.ts";
import { announceChange } from "../recall/announce.ts";

type OwnedRow = typeof allVersions.$inferSelect & { owner: string; contrast: Contrast };
/** The latest version, with the habit that was first proposed. */
export type PreferenceRow = OwnedRow & { proposal: Habit };

/** The lesson status and cause behind each of the API's names. */
const STORED_AS = {
  proposed: { status: "proposed", cause: null },
  active: { status: "active", cause: "approved" },
  declined: { status: "rejected", cause: "rejected" },
  stopped: { status: "retired", cause: "withdrawn" },
} as const satisfies Record<PreferenceStatus, Partial<OwnedRow>>;

export const statusOf = ({ status }: PreferenceRow) =>
  PREFERENCE_STATUSES.find((name) => STORED_AS[name].status === status) ?? "stopped";

/** Newest first. */
export async function findPreferences({ db, tenant }: Context, filter: { id?: string; owner?: string; kind?: string }) {
  const given = Object.entries(filter).filter(([, value]) => value !== undefined);
  const wanted = given.map(([name, value]) => eq(allVersions[name as keyof typeof filter], value));
  const rows = (await db
    .select()
    .from(allVersions)
    .where(and(eq(allVersions.tenant, tenant), isNotNull(allVersions.owner), ...wanted))
    .orderBy(desc(allVersions.proposedAt), allVersions.id, allVersions.version)) as OwnedRow[];
  return [...grouped(rows, ({ id }) => id).values()].flatMap(([first, latest = first]): PreferenceRow[] =>
    first && latest ? [{ ...latest, proposal: habitOf(first.content) }] : [],
  );
}

export const unknownPreference = (id: string) =>
  new OverruleError(404, "unknown_preference", `There is no preference ${id}.`, "id");

/** Returns why a preference cannot be followed under its kind's current spec, if it cannot. */
export const unfitOf = (
  specAt: (kind: string, version?: number) => KindSpec,
  { kind, kindVersion, content }: Pick<OwnedRow, "kind" | "kindVersion" | "content">,
) =>
  incompatibilityOf(specAt(kind, kindVersion), specAt(kind), content) ??
  blockOnHabit(specAt(kind), habitOf(content))?.message;

const describe = (row: PreferenceRow) => ({
  id: row.id,
  version: row.version,
  kind: row.kind,
  status: statusOf(row),
  habit: habitOf(row.content),
  contrast: row.contrast,
  proposedAt: row.proposedAt.toISOString(),
  changedAt: row.changedAt.toISOString(),
});

/** Returns a function that converts a row to the API's shape. */
export async function viewerFor(context: Context) {
  const specAt = await kindVersions(context);
  return (row: PreferenceRow): Preference => ({
    ...describe(row),
    sentences: sentencesOf(specAt(row.kind, row.kindVersion), row.content),
    unfit: unfitOf(specAt, row) ?? null,
  });
}

/** One record for each of a person's preferences, for their export. */
export async function exportPreferences(context: Context, owner: string) {
  const rows = await findPreferences(context, { owner });
  return rows.map((row) => ({ ...describe(row), kindVersion: row.kindVersion, proposal: row.proposal }));
}

const contentOf = (habit: Habit, owner: string): Draft => ({ ...asDraft(habit), scope: { type: "person", id: owner } });

const isRow = ({ tenant, id, version }: OwnedRow) =>
  and(eq(allVersions.tenant, tenant), eq(allVersions.id, id), eq(allVersions.version, version));

// Call the functions below within `changingLessons`.

export async function addPreference(
  context: Context,
  kind: StoredKind,
  { habit, ...given }: Pick<OwnedRow, "id" | "owner" | "contrast"> & { habit: Habit },
) {
  const { db, tenant, now } = context;
  await db.insert(allVersions).values({
    ...given,
    ...STORED_AS.proposed,
    tenant,
    version: 1,
    kind: kind.spec.name,
    kindVersion: kind.version,
    content: contentOf(habit, given.owner),
    origin: "distiller",
    holdoutShare: 0,
    proposedAt: now,
    changedAt: now,
  });
  await record(context, "preference.proposed", { preference: given.id, kind: kind.spec.name });
}

async function reportChange(context: Context, event: string, row: PreferenceRow, by: string | null, details?: Details) {
  await record(context, `preference.${event}`, { preference: row.id, version: row.version, ...details }, by);
  await announceChange(context);
  return (await viewerFor(context))(row);
}

export async function setPreferenceStatus(
  context: Context,
  row: PreferenceRow,
  status: PreferenceStatus,
  by: string | null,
  details?: Details,
) {
  const change = { ...STORED_AS[status], changedAt: context.now };
  await context.db.update(allVersions).set(change).where(isRow(row));
  return reportChange(context, status, { ...row, ...change }, by, details);
}

/** An edit is the next version, and takes over the status of the one before. Without a `cause` it is the owner's. */
export async function revisePreference(
  context: Context,
  row: PreferenceRow,
  kind: StoredKind,
  habit: Habit,
  cause?: string,
) {
  const { db, now } = context;
  if (row.version > 1) await db.delete(allVersions).where(isRow(row));
  else await db.update(allVersions).set({ status: "retired", cause: "revised", changedAt: now }).where(isRow(row));
  const next: PreferenceRow = {
    ...row,
    version: row.version + 1,
    kindVersion: kind.version,
    content: contentOf(habit, row.owner),
    origin: "reviewer",
    changedAt: now,
  };
  const { proposal, ...stored } = next;
  await db.insert(allVersions).values(stored);
  return reportChange(context, "edited", next, cause ? null : row.owner, cause ? { cause } : undefined);
}
