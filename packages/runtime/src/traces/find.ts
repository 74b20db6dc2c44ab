import type { ParsedInput } from "@overrule/client";
import { isToken } from "@overrule/core";
import { traces } from "@overrule/db";
import { and, desc, eq, isNotNull, or } from "drizzle-orm";
import type { Context } from "../context.ts";
import { storedCaseId } from "../privacy/scrub.ts";
import { ofCalls } from "./calls.ts";

export const MAX_FOUND = 200;

/** Newest first. The middleware keeps nothing between requests, so this is how it learns what was proposed. */
export async function findProposals({ db, tenant }: Context, input: ParsedInput<"POST /v1/traces/find">) {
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
    const proposal = { id, caseId, proposed, decided, drafted, edit, revision, step };
    return tokens.length > 0 ? { ...proposal, tokens: Object.fromEntries(tokens) } : proposal;
  });
  // Writes that were retried arrive in any order.
  const madeAt = ({ step }: (typeof proposals)[number]) => step?.madeAt ?? 0;
  return { proposals: proposals.every(madeAt) ? proposals.toSorted((a, b) => madeAt(b) - madeAt(a)) : proposals };
}
