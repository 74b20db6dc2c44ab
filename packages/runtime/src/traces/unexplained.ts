import { traces } from "@overrule/db";
import { and, desc, eq, isNull } from "drizzle-orm";
import type { Context } from "../context.ts";
import { storedCaseId } from "../privacy/scrub.ts";

/** A person's latest decision on a case, if it is a correction that lacks a reason. `person` is their random id. */
export async function unexplainedDecision({ db, tenant }: Context, person: string, kind: string, caseId: string) {
  const ofCase = and(eq(traces.tenant, tenant), eq(traces.kind, kind), eq(traces.caseId, storedCaseId(caseId)));
  const [last] = await db
    .select()
    .from(traces)
    .where(and(ofCase, eq(traces.actor, person), isNull(traces.instruction)))
    .orderBy(desc(traces.receivedAt), desc(traces.seq))
    .limit(1);
  return last?.correction && !last.reason && !last.oneOff && !last.notEvidence ? last.decided : null;
}
