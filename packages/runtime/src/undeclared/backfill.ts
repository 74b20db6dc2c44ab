import type { ParsedInput } from "@overrule/client";
import { type Facts, type KindSpec, minimize, OverruleError, sameValue, segmentsOf } from "@overrule/core";
import { traces } from "@overrule/db";
import { and, eq, inArray, sql } from "drizzle-orm";
import { reviewerOf } from "../access/reviewer.ts";
import { record } from "../audit/record.ts";
import type { Context, Handlers } from "../context.ts";
import { currentKind } from "../kinds/kinds.ts";
import { createScrubber, storedCaseId } from "../privacy/scrub.ts";
import { lock } from "../store/store.ts";
import { tracesWithIds } from "../traces/in-bulk.ts";

type Input = ParsedInput<"POST /v1/backfill">;

/**
 * Validates and redacts the facts. Unlike capture, it rejects an undeclared fact, which would
 * otherwise silently backfill nothing.
 */
function admitted(kind: KindSpec, { facts, names }: Input["cases"][number], index: number) {
  const refuse = (name: string, problem: string): never => {
    const field = `cases[${index}].facts.${name}`;
    throw new OverruleError(422, "invalid_backfill", `${field}: ${problem}`, field);
  };
  const undeclared = Object.keys(facts).find(
    (key) => !kind.facts.some(({ name, nested }) => name === key || (nested && segmentsOf(name)[0] === key)),
  );
  if (undeclared !== undefined) refuse(undeclared, `the kind "${kind.name}" has no such fact. Declare it first.`);
  const kept = minimize(kind.facts, facts, (name, expected) => refuse(name, `expected ${expected}`));
  return createScrubber(kind, names ?? []).fields(kind.facts, kept);
}

/**
 * Returns a lookup from an id to its traces. Traces still waiting for their facts are excluded,
 * since a backfill would make ingest ignore those facts.
 */
async function findCases(context: Context, kind: string, ids: string[]) {
  const ofKind = and(eq(traces.tenant, context.tenant), eq(traces.kind, kind));
  const byCase = new Map<string | null, (typeof traces.$inferSelect)[]>();
  for (const row of await context.db
    .select()
    .from(traces)
    .where(and(ofKind, inArray(traces.caseId, ids.map(storedCaseId)))))
    byCase.set(row.caseId, [...(byCase.get(row.caseId) ?? []), row]);
  const caseless = (await tracesWithIds(context, kind, ids)).filter(({ caseId }) => caseId === null);
  const byId = new Map(caseless.map((row) => [row.id, [row]]));
  return (id: string) => (byCase.get(storedCaseId(id)) ?? byId.get(id) ?? []).filter(({ facts }) => facts !== null);
}

async function backfill(outer: Context, { kind, cases, as }: Input) {
  const { spec, version } = await currentKind(outer, kind);
  const given = cases.map((one, index) => ({ id: one.id, facts: admitted(spec, one, index) }));

  return outer.db.transaction(async (db) => {
    const context = { ...outer, db };
    await lock(db, context.tenant, "traces", kind);
    const tracesOf = await findCases(
      context,
      kind,
      given.map(({ id }) => id),
    );
    const [seen, filled, names] = [new Set<string>(), new Map<string, Facts>(), new Set<string>()];
    let kept = 0;
    for (const { id, facts } of given) {
      for (const trace of tracesOf(id)) {
        seen.add(trace.id);
        for (const [name, value] of Object.entries(facts)) {
          const storedFacts = filled.get(trace.id) ?? trace.facts ?? {};
          if (Object.hasOwn(storedFacts, name)) kept += Number(!sameValue(storedFacts[name], value));
          else {
            filled.set(trace.id, { ...storedFacts, [name]: value });
            names.add(name);
          }
        }
      }
    }

    if (filled.size > 0) {
      await db
        .update(traces)
        .set({
          facts: sql`${JSON.stringify(Object.fromEntries(filled))}::text::jsonb -> ${traces.id}`,
          kindVersion: version,
          seq: sql`default`,
        })
        .where(and(eq(traces.tenant, context.tenant), eq(traces.kind, kind), inArray(traces.id, [...filled.keys()])));
      const details = { kind, version, facts: [...names].sort().join(", "), traces: filled.size };
      await record(context, "traces.backfilled", details, await reviewerOf(context, as));
      await context.jobs.enqueue(db, kind);
    }
    const notFound = given.flatMap(({ id }) => (tracesOf(id).length === 0 ? id : []));
    return { updated: filled.size, unchanged: seen.size - filled.size, kept, notFound };
  });
}

export const backfillRoutes: Handlers<"backfill"> = { "POST /v1/backfill": backfill };
