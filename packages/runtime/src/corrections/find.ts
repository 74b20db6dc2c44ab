import { nameSchema, OverruleError, type ParsedInput } from "@overrule/core";
import { evidence, lessonVersions, traces } from "@overrule/db";
import { and, desc, eq, gte, isNotNull, lt, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Context } from "../context.ts";
import { findPerson } from "../privacy/people.ts";
import { isConsidered, isEvidenceFor, itsVersion, statusFilter } from "./status.ts";

type Query = ParsedInput<"GET /v1/corrections">;
type Row = typeof traces.$inferSelect;

/** How many of the newest corrections are read for each row of the page, before what is sought counts as rare. */
const READ_PER_ROW = 40;

const POSITION = sql`(${traces.decidedAt}, ${traces.id}, ${traces.kind})`;
const cursorSchema = z.tuple([z.iso.datetime().refine((at) => at >= "1000"), nameSchema, nameSchema]);

const cursorAt = ({ decidedAt, id, kind }: Row) =>
  Buffer.from(JSON.stringify([decidedAt, id, kind])).toString("base64url");

function beyond(cursor: string) {
  try {
    const [at, id, kind] = cursorSchema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
    return sql`${POSITION} < (${at}, ${id}, ${kind})`;
  } catch {
    throw new OverruleError(422, "invalid_input", "cursor: Pass the `next` of the page before", "cursor");
  }
}

/** The filters that an index gives in the order of time. */
function orderedFilters(tenant: string, { kind, decision, status, from, until, cursor }: Query, actor?: string) {
  return and(
    eq(traces.tenant, tenant),
    // A marked correction stays in reach after its decision has been changed to an acceptance.
    status === "not_evidence" ? isNotNull(traces.decidedAt) : sql`${traces.correction}`,
    kind === undefined ? undefined : eq(traces.kind, kind),
    actor === undefined ? undefined : eq(traces.actor, actor),
    decision === undefined ? undefined : sql`${traces.decided} ->> 'decision' = ${decision}`,
    status && statusFilter(status).own,
    from === undefined ? undefined : gte(traces.decidedAt, new Date(from)),
    until === undefined ? undefined : lt(traces.decidedAt, new Date(until)),
    cursor === undefined ? undefined : beyond(cursor),
  );
}

const newest = ({ db }: Context, where: SQL | undefined, count: number, time: SQL = sql`${traces.decidedAt}`) =>
  db.select().from(traces).where(where).orderBy(desc(time), desc(traces.id), desc(traces.kind)).limit(count);

/** No index gives this order, so the planner takes the index of words. */
const newestWithWords = (context: Context, where: SQL | undefined, count: number) =>
  newest(context, where, count, sql`${traces.decidedAt} + interval '0'`);

async function newestInEvidence({ db, tenant }: Context, versions: SQL, where: SQL | undefined, count: number) {
  const held = db
    .selectDistinct({ kind: evidence.kind, traceId: evidence.traceId })
    .from(evidence)
    .innerJoin(lessonVersions, itsVersion)
    .where(and(eq(lessonVersions.tenant, tenant), versions))
    .as("held");
  const trace = db
    .select()
    .from(traces)
    .where(and(eq(traces.tenant, tenant), eq(traces.kind, held.kind), eq(traces.id, held.traceId), unindexed(where)))
    .limit(1)
    .as("trace");
  const rows = await db
    .select()
    .from(held)
    .crossJoinLateral(trace)
    .orderBy(desc(trace.decidedAt), desc(trace.id), desc(trace.kind))
    .limit(count);
  return rows.map((row) => row.trace);
}

/** The same condition, in a form for which the planner has no index. */
const unindexed = (condition: SQL | undefined) => condition && sql`coalesce(${condition}, false)`;

/**
 * Words and evidence have indexes with no order of time. What is common fills a page from the newest corrections, and
 * what is rare is quickly read whole. The planner cannot tell which it has, so the first is tried, then the second.
 */
async function search(context: Context, query: Query, ordered: SQL | undefined, count: number) {
  const status = query.status && statusFilter(query.status);
  const lesson = query.lesson === undefined ? undefined : and(eq(lessonVersions.id, query.lesson), isConsidered);
  const words =
    query.search === undefined
      ? undefined
      : sql`to_tsvector('english', ${traces.reason}) @@ plainto_tsquery('english', ${query.search})`;
  const linked = and(lesson && isEvidenceFor(lesson), status?.linked);
  const versions = lesson ?? status?.versions;
  if (!words && !versions) return newest(context, and(ordered, linked), count);

  const [edge] = await newest(context, ordered, 1).offset(count * READ_PER_ROW);
  const recent = edge && sql`${POSITION} > (${edge.decidedAt?.toISOString()}, ${edge.id}, ${edge.kind})`;
  const rows = await newest(context, and(ordered, recent, unindexed(and(words, linked))), count);
  if (!edge || rows.length === count) return rows;
  return versions && !words
    ? newestInEvidence(context, versions, and(ordered, query.status && linked), count)
    : newestWithWords(context, and(ordered, sql`${traces.correction}`, words, linked), count);
}

export async function findCorrections(context: Context, query: Query) {
  const actor = query.actor === undefined ? undefined : await findPerson(context, query.actor);
  if (query.actor !== undefined && !actor) return { rows: [], next: null };
  const found = await search(context, query, orderedFilters(context.tenant, query, actor?.id), query.limit + 1);
  const rows = found.slice(0, query.limit);
  return { rows, next: found.length > query.limit ? cursorAt(rows.at(-1) as Row) : null };
}
