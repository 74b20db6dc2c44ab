// When a kind declares a rename, its stored traces, discovered fields, lessons and preferences take the new names.
import { isDeepStrictEqual } from "node:util";
import {
  asDraft,
  grouped,
  habitOf,
  isInForce,
  type KindSpec,
  renameCase,
  renameLesson,
  renamerOf,
} from "@overrule/core";
import { fields, lessonVersions, mutes, replays, traces } from "@overrule/db";
import { and, eq, gt, sql } from "drizzle-orm";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { handlerOf, storedContentOf } from "../forms/index.ts";
import { incompatibilityOf } from "../lessons/incompatibility.ts";
import { evidenceIds, latestReplay, ofVersion, setEvidence } from "../lessons/replays.ts";
import { findVersions, setStatus, type VersionRow } from "../lessons/versions.ts";
import { findPreferences, revisePreference } from "../preferences/stored.ts";
import { lock } from "../store/store.ts";
import { PAGE } from "../traces/changes.ts";
import { asJson } from "../traces/in-bulk.ts";
import { kindVersions, type StoredKind } from "./kinds.ts";

/** The cause of the status changes below. They change no advice, so they need no approval. */
export const RENAMED = "renamed";

/** `seq` stays as it is, because a new version of the kind reloads its history anyway. */
async function renameInTraces({ db, tenant }: Context, { spec, version }: StoredKind) {
  const { id, seq, facts, proposed, decided, steps, checked } = traces;
  for (let after = 0; ; ) {
    const rows = await db
      .select({ id, seq, facts, proposed, decided, steps, checked })
      .from(traces)
      .where(and(eq(traces.tenant, tenant), eq(traces.kind, spec.name), gt(seq, after)))
      .orderBy(seq)
      .limit(PAGE);
    const changed = rows.flatMap((row) => {
      const renamed = renameCase(spec, row);
      return isDeepStrictEqual(renamed, row) ? [] : renamed;
    });
    if (changed.length > 0)
      await db.execute(sql`
        update ${traces} as stored set kind_version = ${version}::int,
          facts = given.facts, proposed = given.proposed, decided = given.decided, steps = given.steps,
          checked = given.checked
        from json_to_recordset(${asJson(changed)})
          as given (id text, facts jsonb, proposed jsonb, decided jsonb, steps jsonb, checked jsonb)
        where stored.tenant = ${tenant} and stored.kind = ${spec.name} and stored.id = given.id`);
    const last = rows[PAGE - 1];
    if (!last) return;
    after = last.seq;
  }
}

/** A field whose values were refused stays refused under its new name. */
async function renameInCatalogue({ db, tenant }: Context, spec: KindSpec) {
  const renamer = renamerOf(spec);
  if (!renamer || !spec.agent) return;
  const rename = { fact: renamer.fact, argument: renamer.parameter, tool: renamer.tool };
  const ofAgent = and(eq(fields.tenant, tenant), eq(fields.kind, spec.name));
  for (const row of await db.select().from(fields).where(ofAgent)) {
    const name = rename[row.part](row.name);
    const counts = Object.entries(row.record.counts).map(([key, count]) => [renamer.parameter(key), count]);
    const record = row.part === "tool" ? { ...row.record, counts: Object.fromEntries(counts) } : row.record;
    if (name === row.name && isDeepStrictEqual(record, row.record)) continue;
    await db.delete(fields).where(and(ofAgent, eq(fields.part, row.part), eq(fields.name, row.name)));
    await db
      .insert(fields)
      .values({ ...row, name, record })
      .onConflictDoNothing();
  }
}

/** A version's content never changes, so a copy with the new names takes over its status, evidence and mutes. */
async function replaceVersion(context: Context, row: VersionRow, next: VersionRow) {
  const { db, tenant } = context;
  const { id, version, status, holdoutShare } = next;
  await setStatus(context, row, status === "proposed" ? "rejected" : "retired", RENAMED, null);
  await db.insert(lessonVersions).values({ ...next, content: storedContentOf(next.content) });
  await handlerOf(next.content).save?.(context, next);
  await record(context, `lesson.${status}`, { lesson: id, version, cause: RENAMED });
  if (holdoutShare > 0)
    await record(context, "lesson.holdout", { lesson: id, version, share: holdoutShare, cause: RENAMED });
  const replay = await latestReplay(context, row);
  if (replay) await db.insert(replays).values({ ...replay, id: undefined, version });
  await setEvidence(context, next, [...(await evidenceIds(context, row))]);
  await db
    .update(mutes)
    .set({ version })
    .where(ofVersion(mutes, tenant, row));
}

async function renameInLessons(context: Context, kind: StoredKind) {
  const { spec } = kind;
  const specAt = await kindVersions(context);
  for (const versions of grouped(await findVersions(context, { kind: spec.name }), ({ id }) => id).values()) {
    const live = [...versions.filter(isInForce), ...versions.filter(({ status }) => status === "proposed")];
    if (live.every(({ content }) => isDeepStrictEqual(renameLesson(spec, content), content))) continue;
    let version = versions.at(-1)?.version ?? 0;
    for (const row of live) {
      const content = renameLesson(spec, row.content);
      // One that no longer fits, as when the fact changed its type too, keeps the kind's version that shows it.
      const isUnfit = incompatibilityOf(specAt(spec.name, row.kindVersion), spec, content) !== undefined;
      const kindVersion = isUnfit ? row.kindVersion : kind.version;
      await replaceVersion(context, row, { ...row, version: ++version, content, kindVersion });
    }
  }
  for (const row of await findPreferences(context, { kind: spec.name })) {
    const [before, after] = [habitOf(row.content), habitOf(renameLesson(spec, row.content))];
    const isUnfit = incompatibilityOf(specAt(spec.name, row.kindVersion), spec, asDraft(after)) !== undefined;
    if (!isUnfit && !isDeepStrictEqual(before, after)) await revisePreference(context, row, kind, after, RENAMED);
  }
}

/** Call it within `changingLessons`, once `kind` is the current version. */
export async function followRenames(context: Context, before: KindSpec, kind: StoredKind) {
  const { spec } = kind;
  if (!spec.renamed || isDeepStrictEqual(before.renamed, spec.renamed)) return;
  await lock(context.db, context.tenant, "traces", spec.name);
  await renameInTraces(context, kind);
  await renameInCatalogue(context, spec);
  await renameInLessons(context, kind);
  await context.jobs.enqueue(context.db, spec.name);
}
