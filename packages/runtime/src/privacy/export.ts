import type { ParsedInput } from "@overrule/client";
import { MAX_BATCH_SIZE } from "@overrule/core";
import { lessonVersions, traces } from "@overrule/db";
import { and, eq, gt, isNull, type SQL, sql } from "drizzle-orm";
import { alias, unionAll } from "drizzle-orm/pg-core";
import { reviewerOf } from "../access/reviewer.ts";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { fitPage } from "../http/page-size.ts";
import { viewTraces } from "../traces/view.ts";
import { isScopedTo } from "./lessons.ts";
import { findPerson } from "./people.ts";
import { PLACES, type Place } from "./places.ts";
import type { Part } from "./tombstones.ts";

/** The record types, other than traces, that refer to an actor. */
function recordsOf(context: Context, person: string) {
  const { db, tenant } = context;
  const sorts: (Pick<Place, "name" | "table" | "hidden" | "read"> & { names: SQL })[] = [
    { name: "lessonsForThem", table: lessonVersions, hidden: ["writtenBy", "changedBy"], names: isScopedTo(person) },
    ...PLACES.map((place) => ({ ...place, names: eq(place.column, person) })),
  ];
  return sorts.map(({ name, table, hidden = [], read, names }) => {
    const where = and(eq(table.tenant, tenant), names);
    const isShown = ([key]: [string, unknown]) => !["tenant", "person", ...hidden].includes(key);
    async function list() {
      const rows = await (read?.(context, person) ?? db.select().from(table).where(where));
      return rows.map((row) => Object.fromEntries(Object.entries(row).filter(isShown)));
    }
    return { name, list, count: async () => (read ? (await list()).length : db.$count(table, where)) };
  });
}

/** Counts a person's records by type, omitting empty types. */
export async function countRecords(context: Context, person: string) {
  const counts: Record<string, number> = {};
  for (const sort of recordsOf(context, person)) {
    const count = await sort.count();
    if (count > 0) counts[sort.name] = count;
  }
  return counts;
}

/** The same traces as erasure deletes. */
function tracesOf({ db, tenant }: Context, part: Part, person: string, after: number) {
  const own = db
    .select()
    .from(traces)
    .where(and(eq(traces[part], person), gt(traces.seq, after)));
  if (part === "actor") return own.orderBy(traces.seq).limit(MAX_BATCH_SIZE);
  const named = alias(traces, "named");
  const cases = db.select({ kind: named.kind, caseId: named.caseId }).from(named).where(eq(named.subject, person));
  const ofTheirCases = sql`${traces.caseId} is not null and (${traces.kind}, ${traces.caseId}) in ${cases}`;
  const unnamed = db
    .select()
    .from(traces)
    .where(and(eq(traces.tenant, tenant), ofTheirCases, isNull(traces.subject), gt(traces.seq, after)));
  return unionAll(own, unnamed).orderBy(traces.seq).limit(MAX_BATCH_SIZE);
}

/**
 * The export is given to the person, so it identifies nobody else: neither an actor's subjects nor
 * a subject's actors.
 */
export async function exportPage(context: Context, { part, id, cursor, as }: ParsedInput<"POST /v1/people/export">) {
  const person = await findPerson(context, id);
  const actor = part === "actor" ? person : undefined;
  const records: Record<string, Record<string, unknown>[]> = {};
  if (cursor === undefined) {
    for (const { name, list } of actor ? recordsOf(context, actor.id) : []) records[name] = await list();
    await record(context, "person.exported", { part }, await reviewerOf(context, as));
  }

  const rows = person ? await tracesOf(context, part, person.id, cursor ?? 0) : [];
  const others = part === "actor" ? { subject: null } : { actor: null, teams: [] };
  const theirs = rows.map((row) => ({ ...row, ...others }));
  const viewed = await viewTraces(context, theirs);
  const sent = fitPage(viewed.map((trace, at) => ({ ...trace, basis: theirs[at]?.basis ?? "" })));
  const hasMore = sent.length < rows.length || rows.length === MAX_BATCH_SIZE;
  return {
    person: {
      part,
      id,
      name: actor?.name ?? null,
      consentedAt: actor?.consentedAt?.toISOString() ?? null,
      chatConsentedAt: actor?.chatConsentedAt?.toISOString(),
    },
    records,
    traces: sent,
    next: (hasMore && rows[sent.length - 1]?.seq) || null,
  };
}
