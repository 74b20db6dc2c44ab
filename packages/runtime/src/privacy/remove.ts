import { removalMark } from "@overrule/core";
import { adapterTraces, evidence, flags, removals, replays, traces } from "@overrule/db";
import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { eraseAdaptersOf } from "../adapters/stored.ts";
import type { Context } from "../context.ts";
import { markCorrectedProposals } from "../instructions/corrected-proposals.ts";
import { currentKinds } from "../kinds/kinds.ts";
import { changingLessons } from "../lessons/versions.ts";
import { lock } from "../store/store.ts";
import { asJson } from "../traces/in-bulk.ts";

export type TraceRow = typeof traces.$inferSelect;

export const REMOVAL_BATCH = 1000;

/**
 * Passes the values as one parameter. The planner assumes that there are few, and uses the index.
 */
export const among = (column: PgColumn, values: unknown[]) =>
  sql`${column} = any(array(select json_array_elements_text(${asJson(values)})))`;

/** Runs `change` in a transaction, as the tenant's only writer of lessons and of traces. */
export function withRemovalLocks<Result>(outer: Context, change: (within: Context) => Promise<Result>) {
  return changingLessons(outer, async (context) => {
    for (const { spec } of await currentKinds(context)) await lock(context.db, context.tenant, "traces", spec.name);
    return change(context);
  }).catch((error) => {
    // The cached histories may have applied deletions that are now rolled back.
    outer.histories.clear();
    throw error;
  });
}

/**
 * Deletes a batch of one kind's traces and all references to them, and records the removal for
 * readers of the change feed. Returns the versions that they were evidence for. Call it within
 * `withRemovalLocks`.
 */
export async function removeTraces(
  context: Context,
  kind: string,
  rows: readonly Pick<TraceRow, "id" | "caseId" | "decidedAt">[],
  cause: typeof removals.$inferSelect.cause,
) {
  const { db, tenant, now } = context;
  const ids = rows.map(({ id }) => id);
  const ofKind = and(eq(traces.tenant, tenant), eq(traces.kind, kind));
  await eraseAdaptersOf(context, kind, among(adapterTraces.traceId, ids), cause);
  const supported = await db
    .selectDistinct({ id: evidence.lessonId, version: evidence.version })
    .from(evidence)
    .where(and(eq(evidence.tenant, tenant), eq(evidence.kind, kind), among(evidence.traceId, ids)));
  const deleted = await db
    .delete(traces)
    .where(and(ofKind, among(traces.id, ids)))
    .returning({ instruction: traces.instruction });
  await markCorrectedProposals(context, kind, deleted);
  const seq = sql`nextval(pg_get_serial_sequence('overrule.traces', 'seq'))`;
  await db.insert(removals).values({ tenant, kind, seq, cause, marks: ids.map(removalMark), at: now });
  await reviveEarlierDecisions(context, ofKind, rows);

  const ofTenant = eq(replays.tenant, tenant);
  const lessons = sql`(select id from overrule.lesson_versions where tenant = ${tenant} and kind = ${kind})`;
  const isQuoted = inArray(replays.quoted, ids);
  await db
    .update(replays)
    .set({ quoted: null })
    .where(and(ofTenant, isQuoted, inArray(replays.lessonId, lessons)));
  const lessonIds = supported.map(({ id }) => id);
  await db
    .update(replays)
    .set({ evidenceHash: "" })
    .where(and(ofTenant, inArray(replays.lessonId, lessonIds)));
  await removeFromFlags(context, kind, new Set(ids));
  return supported;
}

/**
 * A history keeps only a case's last decision. If that is deleted, the earlier decisions must be
 * read again.
 */
async function reviveEarlierDecisions(
  { db }: Context,
  ofKind: SQL | undefined,
  rows: readonly Pick<TraceRow, "caseId" | "decidedAt">[],
) {
  const decided = rows.flatMap(({ caseId, decidedAt }) => (caseId && decidedAt ? { caseId, decidedAt } : []));
  if (decided.length === 0) return;
  const caseIds = decided.map(({ caseId }) => caseId);
  const isEarlier = sql`exists (
    select from json_to_recordset(${asJson(decided)}) as gone ("caseId" text, "decidedAt" timestamptz)
    where gone."caseId" = ${traces.caseId} and gone."decidedAt" >= ${traces.decidedAt})`;
  await db
    .update(traces)
    .set({ seq: sql`default` })
    .where(and(ofKind, among(traces.caseId, caseIds), isEarlier));
}

async function removeFromFlags({ db, tenant }: Context, kind: string, gone: ReadonlySet<string>) {
  const ofKind = and(eq(flags.tenant, tenant), eq(flags.kind, kind));
  for (const flag of await db.select().from(flags).where(ofKind)) {
    const traceIds = flag.traceIds.filter((id) => !gone.has(id));
    if (traceIds.length === flag.traceIds.length) continue;
    const itself = and(ofKind, eq(flags.id, flag.id));
    const count = Math.max(traceIds.length, flag.count - flag.traceIds.length + traceIds.length);
    await (traceIds.length > 0 ? db.update(flags).set({ traceIds, count }) : db.delete(flags)).where(itself);
  }
}
