import type { ParsedInput } from "@overrule/client";
import { nameSchema, OverruleError, type VersionRef } from "@overrule/core";
import { evidence, searchQuery, searchVector, traces } from "@overrule/db";
import { and, type Column, desc, eq, getTableColumns, gte, isNotNull, lt, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Context } from "../context.ts";
import { findPerson } from "../privacy/people.ts";
import { evidenceFilter, traceFilterFor } from "./status.ts";

type Query = ParsedInput<"GET /v1/corrections">;
type Row = typeof traces.$inferSelect;

/**
 * How many of the newest corrections to scan per page row before treating the filter as selective.
 */
const READ_PER_ROW = 40;
/**
 * The size of a first sample, per page row, that estimates whether the full scan could fill the
 * page.
 */
const SAMPLED_PER_ROW = 8;

const cursorSchema = z.tuple([z.iso.datetime().refine((at) => at >= "1000"), nameSchema, nameSchema]);

export const cursorAt = ({ decidedAt, id, kind }: Row) =>
  Buffer.from(JSON.stringify([decidedAt, id, kind])).toString("base64url");

function positionOf(cursor: string) {
  try {
    return cursorSchema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw new OverruleError(422, "invalid_input", "cursor: Pass the `next` of the page before", "cursor");
  }
}

/** The date range and cursor as a condition on the given columns, of either traces or evidence. */
function inTimeRange({ from, until, cursor }: Query, time: Column, id: Column, kind: Column) {
  return and(
    from === undefined ? undefined : gte(time, new Date(from)),
    until === undefined ? undefined : lt(time, new Date(until)),
    cursor === undefined ? undefined : sql`(${time}, ${id}, ${kind}) < ${positionOf(cursor)}`,
  );
}

/** The filters that an index can serve in time order. */
function orderedFilters(tenant: string, query: Query, actor?: string) {
  const { kind, decision, status } = query;
  return and(
    eq(traces.tenant, tenant),
    // A trace marked as not evidence is still listed after its decision changes to an acceptance.
    status === "not_evidence" ? isNotNull(traces.decidedAt) : sql`${traces.correction}`,
    kind === undefined ? undefined : eq(traces.kind, kind),
    actor === undefined ? undefined : eq(traces.actor, actor),
    decision === undefined ? undefined : sql`${traces.decided} ->> 'decision' = ${decision}`,
    status && traceFilterFor(status),
    inTimeRange(query, traces.decidedAt, traces.id, traces.kind),
  );
}

/** Wraps a condition so that the query planner cannot use an index for it. */
const unindexed = (condition: SQL | undefined) => condition && sql`coalesce(${condition}, false)`;

const newest = ({ db }: Context, where: SQL | undefined, count: number, time: SQL = sql`${traces.decidedAt}`) =>
  db.select().from(traces).where(where).orderBy(desc(time), desc(traces.id), desc(traces.kind)).limit(count);

/** Tries `sought` on the newest `read` corrections only, and stops reading when the page is full. */
async function amongNewest(
  { db }: Context,
  ordered: SQL | undefined,
  sought: SQL | undefined,
  count: number,
  read: number,
) {
  const recent = db
    .select({ ...getTableColumns(traces), isSought: sql<boolean>`${sought ?? sql`true`}`.as("is_sought") })
    .from(traces)
    .where(ordered)
    .orderBy(desc(traces.decidedAt), desc(traces.id), desc(traces.kind))
    .limit(read)
    .as("recent");
  return db
    .select()
    .from(recent)
    .where(sql`${recent.isSought}`)
    .orderBy(desc(recent.decidedAt), desc(recent.id), desc(recent.kind))
    .limit(count);
}

/** No index matches this sort expression, which makes the planner choose the full-text index. */
const newestByFullText = (context: Context, where: SQL | undefined, count: number) =>
  newest(context, where, count, sql`${traces.decidedAt} + interval '0'`);

/** Reads at most one page of each version's evidence, newest first, and merges the results. */
async function newestInEvidence(
  { db, tenant }: Context,
  query: Query,
  sources: VersionRef[],
  where: SQL | undefined,
  count: number,
) {
  const { lessonId, version, decidedAt, traceId, kind } = evidence;
  const matches = sql`exists (select from ${traces}
    where (${traces.tenant}, ${traces.kind}, ${traces.id}) = (${tenant}, ${kind}, ${traceId}) and ${unindexed(where)} offset 0)`;
  const versionEvidence = db
    .select({ decidedAt, traceId, kind })
    .from(evidence)
    .where(
      and(
        sql`(${evidence.tenant}, ${lessonId}, ${version}) = (${tenant}, source.id, source.version)`,
        inTimeRange(query, decidedAt, traceId, kind),
        matches,
      ),
    )
    .orderBy(desc(decidedAt), desc(traceId))
    .limit(count)
    .as("held");
  const page = db
    .selectDistinct({
      decidedAt: versionEvidence.decidedAt,
      traceId: versionEvidence.traceId,
      kind: versionEvidence.kind,
    })
    .from(sql`json_to_recordset(${JSON.stringify(sources)}::text::json) as source (id text, version integer)`)
    .crossJoinLateral(versionEvidence)
    .orderBy(desc(versionEvidence.decidedAt), desc(versionEvidence.traceId), desc(versionEvidence.kind))
    .limit(count)
    .as("page");
  const rows = await db.transaction(async (tx) => {
    // The planner overestimates the cost, so JIT compilation would take longer than the query.
    await tx.execute(sql`set local jit = off`);
    return tx
      .select({ trace: traces })
      .from(page)
      .innerJoin(traces, and(eq(traces.tenant, tenant), eq(traces.kind, page.kind), eq(traces.id, page.traceId)))
      .orderBy(desc(page.decidedAt), desc(page.traceId), desc(page.kind));
  });
  return rows.map(({ trace }) => trace);
}

/**
 * A common filter fills a page fastest by scanning the newest corrections, and a selective one
 * through the full-text or evidence index. The planner cannot estimate which applies, so this tries
 * the scan first.
 */
async function search(context: Context, query: Query, actor: string | undefined, count: number) {
  const ordered = orderedFilters(context.tenant, query, actor);
  const { linked, sources } = await evidenceFilter(context, query);
  const words = query.search === undefined ? undefined : sql`${searchVector(traces)} @@ ${searchQuery(query.search)}`;
  if (sources?.length === 0) return [];
  if (!words && !sources) return newest(context, and(ordered, linked), count);

  /** Returns the page if a scan of the newest corrections fills it or reaches the end. */
  async function scanNewest(sought: SQL | undefined) {
    for (const read of [count * SAMPLED_PER_ROW, count * READ_PER_ROW]) {
      const rows = await amongNewest(context, ordered, sought, count, read);
      if (rows.length === count || (await newest(context, ordered, 1).offset(read)).length === 0) return rows;
      if (rows.length * READ_PER_ROW < read) break;
    }
    return undefined;
  }

  const page = await scanNewest(and(words, linked));
  if (page) return page;
  if (sources && (!words || (await scanNewest(words))))
    return newestInEvidence(context, query, sources, and(ordered, words, query.status && linked), count);
  // The full-text index also covers the actor, as an array.
  const byActor = actor === undefined ? undefined : sql`array[${traces.actor}] @> array[${actor}::uuid]`;
  return newestByFullText(
    context,
    and(orderedFilters(context.tenant, query), sql`${traces.correction}`, byActor, words, linked),
    count,
  );
}

export async function findCorrections(context: Context, query: Query) {
  const actor = query.actor === undefined ? undefined : await findPerson(context, query.actor);
  if (query.actor !== undefined && !actor) return { rows: [], next: null };
  const found = await search(context, query, actor?.id, query.limit + 1);
  const rows = found.slice(0, query.limit);
  return { rows, next: found.length > query.limit ? cursorAt(rows.at(-1) as Row) : null };
}
