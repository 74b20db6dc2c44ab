import { evaluateAll, OverruleError, parseDerived, type VersionRef } from "@overrule/core";
import { evidence, flags, lessonVersions, removals, tenants } from "@overrule/db";
import { and, eq, gt, sql } from "drizzle-orm";
import { hasRole } from "../access/roles.ts";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { refresh, setDoubt } from "../lessons/refresh.ts";
import { ofVersion, saveReplay } from "../lessons/replays.ts";
import { replayOn, trialFor } from "../lessons/trial.ts";
import { keyOf } from "../lessons/version-key.ts";
import { findVersions, setStatus, updateVersion, type VersionRow } from "../lessons/versions.ts";
import type { TraceRow } from "./remove.ts";

export const isScopedTo = (person: string) => sql`${lessonVersions.content}->'scope'->>'id' = ${person}`;

export async function erasedLessons({ db, tenant }: Context) {
  const [row] = await db.select({ count: tenants.erasedLessons }).from(tenants).where(eq(tenants.id, tenant));
  return row?.count ?? 0;
}

/** A running job may have derived its lesson or wording from traces that have since been erased. */
export async function requireNoErasureSince({ db, tenant }: Context, input: { kind: string; cursor?: number }) {
  if (input.cursor === undefined) return;
  const since = and(eq(removals.tenant, tenant), eq(removals.kind, input.kind), gt(removals.seq, input.cursor));
  if ((await db.$count(removals, and(since, eq(removals.cause, "erasure")))) === 0) return;
  const message = "cursor: someone was erased after these traces were read. Read the changes, and propose again.";
  throw new OverruleError(409, "erased_meanwhile", message, "cursor");
}

/** Deletes the versions that are for one person, and returns how many lessons that touched. */
export async function deleteLessonsFor(context: Context, person: string) {
  const { db, tenant } = context;
  const ofTenant = eq(lessonVersions.tenant, tenant);
  const deleted = await db
    .delete(lessonVersions)
    .where(and(ofTenant, isScopedTo(person)))
    .returning();
  await db.delete(flags).where(and(eq(flags.tenant, tenant), sql`${flags.lesson}->'scope'->>'id' = ${person}`));
  for (const { id, version } of deleted) await record(context, "lesson.erased", { lesson: id, version });
  const touched = new Set(deleted.map(({ id }) => id));
  const left = new Set((await findVersions(context, {})).map(({ id }) => id));
  const gone = [...touched].filter((id) => !left.has(id)).length;
  await db
    .update(tenants)
    .set({ erasedLessons: sql`${tenants.erasedLessons} + ${gone}` })
    .where(eq(tenants.id, tenant));
  return { count: touched.size, kinds: deleted.map(({ kind }) => kind) };
}

/**
 * Clears the wording of every version of each lesson that has a suspect version, because edits copy
 * the wording.
 */
export async function clearWording(context: Context, isSuspect: (version: VersionRow) => boolean, kind?: string) {
  const versions = await findVersions(context, { kind });
  const suspects = new Set(versions.filter(isSuspect).map(({ id }) => id));
  for (const row of versions)
    if (row.wording && suspects.has(row.id)) await updateVersion(context, row, { wording: null });
}

/** An edit keeps a text if it has this many of its letters in a row, or this share of a short one. */
const KEPT = { letters: 20, share: 0.6 };

function isEditOf(edited: string, original: string) {
  const [after = "", before = ""] = [edited, original].map((text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""));
  const run = Math.min(KEPT.letters, Math.ceil(KEPT.share * before.length));
  for (let at = 0; run > 0 && at + run <= before.length; at++)
    if (after.includes(before.slice(at, at + run))) return true;
  return false;
}

/**
 * Clears a version's erasable text and its copies in other versions, even as a reviewer edited it. Those versions are
 * stopped, since they have no advice left.
 */
export async function clearErasableText(context: Context, isSuspect: (version: VersionRow) => boolean) {
  const versions = (await findVersions(context, {})).filter(({ erasableText }) => erasableText);
  const wordsOf = ({ erasableText }: VersionRow) => Object.values(erasableText ?? {}).flatMap((words) => words ?? []);
  const suspects = versions.filter(isSuspect);
  function isCopy(row: VersionRow, of: VersionRow) {
    const mayBeEdit = row.origin !== "distiller" && row.version > of.version;
    const repeats = (words: string) =>
      wordsOf(of).some((theirs) => words === theirs || (mayBeEdit && isEditOf(words, theirs)));
    return row.id === of.id && wordsOf(row).some(repeats);
  }
  const suspended = [];
  for (const row of versions.filter((one) => suspects.some((suspect) => isCopy(one, suspect)))) {
    await updateVersion(context, row, { erasableText: null });
    if (await stop(context, row, "words_erased")) suspended.push(row.id);
  }
  return suspended;
}

/** Returns whether it was suspended. A proposal is rejected instead. */
async function stop(context: Context, row: VersionRow, cause: string) {
  if (row.status === "proposed") await setStatus(context, row, "rejected", cause, null);
  if (row.status !== "active" && row.status !== "stale") return false;
  await setStatus(context, row, "suspended", cause, null);
  return true;
}

/**
 * Wording cannot be traced to its source, so a version is assumed to use every earlier decision
 * that it matches. Conditions on derived facts are assumed true, which errs towards erasing.
 */
export const mayDeriveFrom = (rows: readonly TraceRow[]) => (version: VersionRow) =>
  version.wording !== null &&
  rows.some(
    ({ facts, decided, receivedAt }) =>
      decided &&
      receivedAt <= version.proposedAt &&
      evaluateAll(
        version.content.trigger.filter(({ fact }) => !parseDerived(fact)),
        facts ?? {},
      ) === true,
  );

/** Replays a kind's lessons after an erasure, and stops those of `supported` that have no evidence left. */
export async function replayAfterErasure(context: Context, kind: string, supported: readonly VersionRef[]) {
  const { db, tenant } = context;
  await context.jobs.enqueue(db, kind);
  if ((await findVersions(context, { kind })).length === 0) return [];
  const trial = await trialFor(context, kind);
  const weakened = trial.versions.filter((row) =>
    supported.some(({ id, version }) => id === row.id && version === row.version),
  );
  // Replays all of them before suspending any, since a suspension would change the others' replays.
  for (const row of weakened.filter(({ status }) => status !== "rejected"))
    await saveReplay(context, row, "refresh", trial.history, replayOn(trial, row));
  const suspended = [];
  const inTheirWords = new Set<string>();
  for (const row of weakened) {
    const isUnsupported = (await db.$count(evidence, ofVersion(evidence, tenant, row))) === 0;
    // Anyone may erase themselves, and that must not be a way to lift a gate.
    const isKept = row.status === "active" && row.content.level === "gate" && !hasRole(context.caller, ["reviewer"]);
    if (isUnsupported && isKept) await setDoubt(context, row, "no_evidence");
    else if (isUnsupported && (await stop(context, row, "evidence_erased"))) suspended.push(row.id);
    // Text is cleared only when no evidence remains: a phrase that other people's edits support is
    // kept.
    if (isUnsupported) inTheirWords.add(keyOf(row));
  }
  suspended.push(...(await clearErasableText(context, (row) => inTheirWords.has(keyOf(row)))));
  await refresh(context, kind);
  return suspended;
}
