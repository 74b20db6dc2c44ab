import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { factNamed, factsShared, type History, type Replayed, sourcesOf, tally, type VersionRef } from "@overrule/core";
import { evidence, type mutes, replays } from "@overrule/db";
import { and, desc, eq, inArray, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { handlerOf } from "../forms/index.ts";
import { announceChange } from "../recall/announce.ts";
import type { VersionRow } from "./versions.ts";

export const ofVersion = (
  table: typeof evidence | typeof replays | typeof mutes,
  tenant: string,
  { id, version }: VersionRef,
) => and(eq(table.tenant, tenant), eq(table.lessonId, id), eq(table.version, version));

export async function latestReplay({ db, tenant }: Context, ref: VersionRef) {
  const [row] = await db
    .select()
    .from(replays)
    .where(ofVersion(replays, tenant, ref))
    .orderBy(desc(replays.id))
    .limit(1);
  return row;
}

export async function evidenceIds({ db, tenant }: Context, ref: VersionRef) {
  const rows = await db
    .select({ id: evidence.traceId })
    .from(evidence)
    .where(ofVersion(evidence, tenant, ref));
  return new Set(rows.map(({ id }) => id));
}

/**
 * Picks the trace whose reason best fits the lesson: it mentions the lesson's facts and no others.
 * Ties go to the most common reason.
 */
function mostQuotable(history: History, { content }: VersionRow, rows: Int32Array) {
  const newest = [...rows.subarray(-200)].reverse();
  const timesGiven = new Map(tally(newest, (row) => history.about(row).reason));
  // A reason mentions declared facts, so a derived fact counts by its sources.
  const fields = [...content.trigger.map(({ fact }) => fact), ...factsShared(content.action)].flatMap(
    (name) => factNamed(history.kind, name) ?? [],
  );
  const read = new Set(fields.flatMap(sourcesOf).map(({ name }) => name));
  const fit = (row: number) => history.mentions(row).reduce((sum, name) => sum + (read.has(name) ? 1 : -1), 0);
  const times = (row: number) => timesGiven.get(history.about(row).reason ?? "") ?? 0;
  const [best] = newest.filter(times).sort((a, b) => fit(b) - fit(a) || times(b) - times(a));
  return best === undefined ? null : history.idOf(best);
}

/**
 * Stores a version's replay, and sets its evidence to the corrections found. Returns the previous
 * replay.
 */
export async function saveReplay(
  context: Context,
  row: VersionRow,
  occasion: typeof replays.$inferSelect.occasion,
  history: History,
  { summary, evidence: rows }: Replayed,
) {
  const { db, tenant, now } = context;
  const ids = [...rows].map(history.idOf);
  const evidenceHash = createHash("sha256").update(JSON.stringify(ids)).digest("base64url");
  const found = { result: summary, quoted: mostQuotable(history, row, rows), evidenceHash };
  const last = await latestReplay(context, row);
  if (occasion === "refresh" && last && isDeepStrictEqual(last, { ...last, ...found })) return last.result;

  if (last?.occasion === "refresh") await db.delete(replays).where(eq(replays.id, last.id));
  await db.insert(replays).values({ tenant, lessonId: row.id, version: row.version, occasion, ...found, at: now });
  if (last?.evidenceHash !== evidenceHash) await setEvidence(context, row, ids);
  return last?.result;
}

/** Passes any number of ids as one query parameter. */
const rowsOf = (ids: Iterable<string>) => sql`jsonb_array_elements_text(${JSON.stringify([...ids])}::text::jsonb)`;

export async function setEvidence(context: Context, row: VersionRow, ids: readonly string[]) {
  const { db, tenant } = context;
  const gone = await evidenceIds(context, row);
  const added = ids.filter((id) => !gone.delete(id));
  // Recall finds a note by the requests of its evidence.
  if (row.status === "active" && handlerOf(row.content).citesEvidence) await announceChange(context);
  if (gone.size > 0) {
    await db
      .delete(evidence)
      .where(and(ofVersion(evidence, tenant, row), inArray(evidence.traceId, sql`(select ${rowsOf(gone)})`)));
  }
  if (added.length > 0) {
    await db
      .insert(evidence)
      .select(
        sql`select ${tenant}, ${row.id}, ${row.version}::int, ${row.kind}, ${rowsOf(added)}, null::timestamptz, null::jsonb`,
      );
  }
}
