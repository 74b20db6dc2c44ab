import { DAY_MS, REMOVALS_KEPT_MS, retentionDays } from "@overrule/core";
import { lessonVersions, people, removals, tenants, traces } from "@overrule/db";
import { and, eq, gt, inArray, isNotNull, lt, lte, type SQL, sql } from "drizzle-orm";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { currentKinds } from "../kinds/kinds.ts";
import { refresh } from "../lessons/refresh.ts";
import { expireReceipts } from "../recall/receipts.ts";
import { analyzeIfGrown } from "../store/statistics.ts";
import { expireRecentAnswers } from "../traces/misplaced-reviews.ts";
import { compact } from "./compact.ts";
import { removeTraces, withRemovalLocks } from "./remove.ts";
import { deleteUnreferenced } from "./unreferenced.ts";

/** A run happens within a request, so its work is capped. The next run continues. */
const MAX_BATCHES_PER_RUN = 100;
/** A batch is one statement, which blocks the embedded database. */
const TRACE_BATCH = 200;
const PEOPLE_BATCH = 500;

/** Deletes what has outlived its kind's retention, a short transaction at a time. */
export async function enforceRetention(context: Context) {
  const { db, tenant, now } = context;
  await analyzeIfGrown(context);
  await expireReceipts(context);
  await expireRecentAnswers(context);
  let batches = 0;
  for (const { spec } of await currentKinds(context)) {
    const cutoff = new Date(now.getTime() - retentionDays(spec) * DAY_MS);
    await expireWords(context, spec.name, cutoff);
    const before = batches;
    while (batches < MAX_BATCHES_PER_RUN && (await expireBatch(context, spec.name, cutoff))) batches++;
    if (batches > before) await refresh(context, spec.name);
    if (batches === MAX_BATCHES_PER_RUN) return "unfinished";
  }

  await deleteForgottenPeople(context);
  const isOld = lt(removals.at, new Date(now.getTime() - REMOVALS_KEPT_MS));
  await db.delete(removals).where(and(eq(removals.tenant, tenant), isOld));
  if ((await db.$count(tenants, and(eq(tenants.id, tenant), eq(tenants.needsCompacting, true)))) > 0)
    await compact(context);
}

/**
 * A version's text derives from traces older than the version, so it expires by the version's age.
 * Text for the agent is kept while it is in force.
 */
async function expireWords({ db, tenant }: Context, kind: string, cutoff: Date) {
  const { proposedAt, wording, erasableText, status } = lessonVersions;
  const isOld = and(eq(lessonVersions.tenant, tenant), eq(lessonVersions.kind, kind), lt(proposedAt, cutoff));
  await db
    .update(lessonVersions)
    .set({ wording: null })
    .where(and(isOld, isNotNull(wording)));
  const hasEnded = inArray(status, ["rejected", "retired"]);
  // While a later version has the same text, this one still says whose words they are, so that erasure can find them.
  const textInUse = sql`(select jsonb_build_object('text', live.erasable_text->'text') from overrule.reviewed_versions as live
    where live.tenant = ${tenant} and live.id = reviewed_versions.id and live.status not in ('rejected', 'retired')
      and live.erasable_text->'text' = reviewed_versions.erasable_text->'text' limit 1)`;
  await db
    .update(lessonVersions)
    .set({ erasableText: textInUse })
    .where(and(isOld, hasEnded, isNotNull(erasableText)));
}

function expireBatch(outer: Context, kind: string, cutoff: Date) {
  return withRemovalLocks(outer, async (context) => {
    const rows = await context.db
      .select({ id: traces.id, caseId: traces.caseId, decidedAt: traces.decidedAt })
      .from(traces)
      .where(and(eq(traces.tenant, context.tenant), eq(traces.kind, kind), lt(traces.receivedAt, cutoff)))
      .orderBy(traces.receivedAt)
      .limit(TRACE_BATCH);
    if (rows.length === 0) return false;
    await removeTraces(context, kind, rows, "retention");
    await record(context, "traces.expired", { kind, traces: rows.length });
    return true;
  });
}

async function deleteForgottenPeople(outer: Context) {
  for (let after = ""; ; ) {
    const rest = gt(people.hostId, after);
    const [last] = await outer.db
      .select({ hostId: people.hostId })
      .from(people)
      .where(and(eq(people.tenant, outer.tenant), rest))
      .orderBy(people.hostId)
      .offset(PEOPLE_BATCH - 1)
      .limit(1);
    const batch = and(rest, last && lte(people.hostId, last.hostId)) as SQL;
    await withRemovalLocks(outer, (context) => deleteUnreferenced(context, batch));
    if (!last) return;
    after = last.hostId;
  }
}
