import type { ParsedInput } from "@overrule/client";
import { callOf, isToken } from "@overrule/core";
import { traces } from "@overrule/db";
import { and, desc, eq, isNotNull, or } from "drizzle-orm";
import type { Context } from "../context.ts";
import { storedCaseId } from "../privacy/scrub.ts";
import { findTombstones, hashesIfAny } from "../privacy/tombstones.ts";
import { ofCalls } from "./calls.ts";

export const MAX_FOUND = 200;

async function erasedAmong(context: Context, kind: string, ids: string[], stored: { id: string; receivedAt: Date }[]) {
  const hashes = await hashesIfAny(context);
  if (!hashes) return [];
  const tombstones = await findTombstones(
    context,
    ids.map((id) => hashes.call(kind, id)),
  );
  return ids.filter((id) => {
    const erasedAt = tombstones.get(hashes.call(kind, id))?.at;
    return erasedAt && !stored.some((trace) => callOf(trace.id) === id && trace.receivedAt > erasedAt);
  });
}

/** Newest first. The middleware keeps nothing between requests, so this is how it learns what was proposed. */
export async function findProposals(context: Context, input: ParsedInput<"POST /v1/traces/find">) {
  const { db, tenant } = context;
  const ofCase = input.caseId === undefined ? undefined : eq(traces.caseId, storedCaseId(input.caseId));
  const rows = await db
    .select()
    .from(traces)
    .where(
      and(
        eq(traces.tenant, tenant),
        eq(traces.kind, input.kind),
        isNotNull(traces.proposed),
        or(ofCalls(input.ids), ofCase),
      ),
    )
    .orderBy(desc(traces.receivedAt), desc(traces.seq))
    .limit(MAX_FOUND);
  const proposals = rows.flatMap(({ id, caseId, facts, proposed, decided, drafted, edit, revision, steps }) => {
    if (!proposed) return [];
    const tokens = Object.entries(facts ?? {}).filter(([, value]) => [value].flat().some(isToken));
    const step = steps.find(({ type }) => type === "proposal");
    const reviewedAt = steps.findLast(({ by }) => by === "person")?.madeAt;
    const proposal = { id, caseId, proposed, decided, drafted, edit, revision, step, reviewedAt };
    return tokens.length > 0 ? { ...proposal, tokens: Object.fromEntries(tokens) } : proposal;
  });
  // Writes that were retried arrive in any order.
  const madeAt = ({ step }: (typeof proposals)[number]) => step?.madeAt ?? 0;
  if (proposals.every(madeAt)) proposals.sort((a, b) => madeAt(b) - madeAt(a));
  const erased = await erasedAmong(context, input.kind, input.ids, rows);
  return { proposals, ...(erased.length > 0 && { erased }) };
}
