import { isDeepStrictEqual } from "node:util";
import type { Replay, VersionRef } from "@overrule/core";
import { evidence, type mutes, replays } from "@overrule/db";
import { and, desc, eq, inArray, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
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
  return row?.result;
}

export async function evidenceIds({ db, tenant }: Context, ref: VersionRef) {
  const rows = await db
    .select({ id: evidence.traceId })
    .from(evidence)
    .where(ofVersion(evidence, tenant, ref));
  return new Set(rows.map(({ id }) => id));
}

/** One parameter however many there are. */
const rowsOf = (ids: Iterable<string>) => sql`jsonb_array_elements_text(${JSON.stringify([...ids])}::text::jsonb)`;

/** Stores a version's replay, and makes its evidence the corrections that this replay found. */
export async function saveReplay(
  context: Context,
  row: VersionRow,
  replayed: { summary: Replay; evidence: readonly { id: string }[] },
) {
  const { db, tenant, now } = context;
  if (!isDeepStrictEqual(await latestReplay(context, row), replayed.summary)) {
    await db
      .insert(replays)
      .values({ tenant, lessonId: row.id, version: row.version, result: replayed.summary, at: now });
  }
  const gone = await evidenceIds(context, row);
  const added = replayed.evidence.map(({ id }) => id).filter((id) => !gone.delete(id));
  if (gone.size > 0) {
    await db
      .delete(evidence)
      .where(and(ofVersion(evidence, tenant, row), inArray(evidence.traceId, sql`(select ${rowsOf(gone)})`)));
  }
  if (added.length > 0) {
    await db
      .insert(evidence)
      .select(sql`select ${tenant}, ${row.id}, ${row.version}::int, ${row.kind}, ${rowsOf(added)}`);
  }
}
