import { callOf, type KindSpec } from "@overrule/core";
import { traces } from "@overrule/db";
import { proposalId } from "@overrule/events";
import { plainId } from "@overrule/language";
import { and, desc, eq, inArray, isNotNull, or, type SQL } from "drizzle-orm";
import type { Context } from "../context.ts";
import { storedCaseId } from "../privacy/scrub.ts";
import { ofCalls } from "../traces/calls.ts";

type Row = typeof traces.$inferSelect;
type Call = { id: string; name: string; caseId?: string };

const MAX_READ = 200;
/** Some models number their calls, as in "call_0". Without a thread, such an id could be another conversation's. */
const MIN_UNIQUE_ID_LENGTH = 16;

/** The stored proposal of each call that has one, in the calls' order. Where an id was reused, it is the newest that was `received` at the right time. */
export async function proposalsOfCalls(
  { db, tenant }: Context,
  kind: KindSpec,
  thread: string | null | undefined,
  calls: readonly Call[],
  received: SQL,
) {
  const idOf = ({ id }: Call) =>
    thread || id.length >= MIN_UNIQUE_ID_LENGTH ? proposalId(thread ?? "", id) : undefined;
  const caseOf = ({ caseId }: Call) => caseId && storedCaseId(caseId);
  if (calls.length === 0) return [];
  const [ids, caseIds] = [calls.flatMap((call) => idOf(call) ?? []), calls.flatMap((call) => caseOf(call) || [])];
  const rows = await db
    .select()
    .from(traces)
    .where(
      and(
        eq(traces.tenant, tenant),
        eq(traces.kind, kind.name),
        isNotNull(traces.proposed),
        received,
        or(ofCalls(ids), inArray(traces.caseId, caseIds)),
      ),
    )
    .orderBy(desc(traces.receivedAt), desc(traces.seq))
    .limit(MAX_READ);

  function isOfCall(row: Row, call: Call) {
    if (callOf(row.id) === idOf(call)) return !kind.agent || row.proposed?.decision === call.name;
    // The model middleware gives a kind's proposal a random id, and names the call in its step.
    return (
      row.caseId === caseOf(call) && row.steps.some(({ type, id }) => type === "proposal" && id === plainId(call.id))
    );
  }
  return calls.flatMap((call) => rows.find((row) => isOfCall(row, call)) ?? []);
}

/** The newest proposal that a thread made on a case without a tool call: in shared state, or in an interrupt. */
export async function proposalOfCase({ db, tenant, now }: Context, kind: string, thread: string, caseId: string) {
  const rows = await db
    .select()
    .from(traces)
    .where(and(eq(traces.tenant, tenant), eq(traces.kind, kind), eq(traces.caseId, storedCaseId(caseId))))
    .orderBy(desc(traces.receivedAt), desc(traces.seq))
    .limit(MAX_READ);
  return rows.find(({ id, proposed, receivedAt }) => proposed && receivedAt <= now && id.startsWith(`${thread}:`));
}
