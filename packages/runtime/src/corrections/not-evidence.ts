import { createHash } from "node:crypto";
import type { ParsedInput } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { traces } from "@overrule/db";
import { and, eq, isNotNull, sql } from "drizzle-orm";
import { reviewerOf } from "../access/reviewer.ts";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { markCorrectedProposals } from "../instructions/corrected-proposals.ts";
import { refresh } from "../lessons/refresh.ts";
import { lock } from "../store/store.ts";
import { requireTrace, theTrace } from "./ledger.ts";

/**
 * The sender chooses a trace's id, so it may name a person. The audit log cannot be erased, so it
 * gets a digest.
 */
const digestOf = (id: string) => createHash("sha256").update(id).digest("hex").slice(0, 12);

/** The ids of the traces marked as not evidence, by digest. */
export async function markedIds({ db, tenant }: Context) {
  const rows = await db
    .select({ id: traces.id })
    .from(traces)
    .where(and(eq(traces.tenant, tenant), isNotNull(traces.notEvidence)));
  return new Map(rows.map(({ id }) => [digestOf(id), id]));
}

export async function markNotEvidence(
  outer: Context,
  { kind, id, why, as }: ParsedInput<"POST /v1/corrections/not-evidence">,
) {
  await outer.db.transaction(async (db) => {
    const context = { ...outer, db };
    // Takes the kind's traces lock, because cached histories rely on `seq` committing in order.
    await lock(db, context.tenant, "traces", kind);
    const row = await requireTrace(context, kind, id);
    if (row.notEvidence === why) return;
    if (why && !row.correction) {
      const message = "That trace is no correction. Accepted proposals are the counterexamples, and always count.";
      throw new OverruleError(409, "not_a_correction", message, "id");
    }
    await db
      .update(traces)
      .set({ notEvidence: why, seq: sql`default` })
      .where(theTrace(context.tenant, kind, id));
    await markCorrectedProposals(context, kind, [row]);
    const details = { kind, trace: digestOf(id), ...(why && { why }) };
    await record(context, why ? "correction.excluded" : "correction.restored", details, await reviewerOf(context, as));
    await context.jobs.enqueue(db, kind);
  });
  // Replays now, so that the reviewer sees the effect even if no distiller is running.
  await refresh(outer, kind);
}
