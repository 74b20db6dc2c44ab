// Finds the stored trace that an arriving half belongs to.
import { isDeepStrictEqual } from "node:util";
import { type Half, type KindSpec, minimize, recordedFacts } from "@overrule/core";
import { traces } from "@overrule/db";
import { and, eq, inArray } from "drizzle-orm";
import type { Context } from "../context.ts";
import { isSameCall, ofCalls, sourceOf } from "./calls.ts";
import type { derivedColumns } from "./derived-columns.ts";
import type { Recorded } from "./exported.ts";
import { type ExistingKeys, tracesWithIds } from "./in-bulk.ts";
import { isUndo, undoOfOtherTrace } from "./reopen.ts";

type Row = typeof traces.$inferSelect;
export type PendingTrace = Omit<Row, "seq" | "decidedAt" | keyof ReturnType<typeof derivedColumns>> & Half;
export type IncomingTrace = {
  id: string;
  half: Half;
  recorded?: Recorded;
  basis?: string;
  byCallId?: boolean | null;
  followsAnswer?: boolean;
};

/** The stored traces that share an id, a call or a case with the batch, oldest first. */
export async function findRelated(
  context: Context,
  kind: string,
  arrivals: readonly IncomingTrace[],
  { ids, caseIds }: ExistingKeys,
): Promise<PendingTrace[]> {
  const ofCases = and(eq(traces.tenant, context.tenant), eq(traces.kind, kind), inArray(traces.caseId, caseIds));
  const byId = ids.length > 0 ? await tracesWithIds(context, kind, ids) : [];
  const byCase = caseIds.length > 0 ? await context.db.select().from(traces).where(ofCases) : [];
  const stored = new Set(ids);
  const sources = arrivals.flatMap(
    ({ id, half }) => (half.fromServer.length === 0 && !stored.has(id) && sourceOf(id, half)) || [],
  );
  const ofSources = and(eq(traces.tenant, context.tenant), eq(traces.kind, kind), ofCalls(sources));
  const bySource = sources.length > 0 ? await context.db.select().from(traces).where(ofSources) : [];
  return [...new Map([...byId, ...byCase, ...bySource].map((row) => [row.id, row])).values()]
    .sort((a, b) => a.seq - b.seq)
    .map(({ seq, correction, oneOffInReason, ...row }) => ({
      ...row,
      decidedAt: row.decidedAt?.toISOString() ?? null,
    }));
}

/** After a reload or in another tab, the same person decides the same case again, with no new proposal. */
const isRedecision = (kind: KindSpec, half: Half, trace: PendingTrace) =>
  half.fromServer.length === 0 &&
  half.actor === trace.actor &&
  half.revision > trace.revision &&
  isDeepStrictEqual(half.facts, trace.facts && minimize(recordedFacts(kind), trace.facts));

/** Finds the trace that a half belongs to: by its id, or else the newest of its case that lacks just that half. */
export function createTraceIndex(kind: KindSpec, stored: readonly PendingTrace[]) {
  const byId = new Map<string, PendingTrace>();
  const byCase = new Map<string | null, Set<PendingTrace>>();
  const add = (trace: PendingTrace) => {
    for (const id of [trace.id, ...trace.otherIds]) byId.set(id, trace);
    // Moves the trace to the end, to match its new `seq` order.
    byCase.get(trace.caseId)?.delete(trace);
    if (trace.caseId !== null && !trace.instruction)
      byCase.set(trace.caseId, (byCase.get(trace.caseId) ?? new Set<PendingTrace>()).add(trace));
  };
  stored.forEach(add);
  const completes = (half: Half) => (trace: PendingTrace) => {
    if (half.proposed) return !half.decided && !trace.proposed;
    if (trace.notEvidence === "reopened") return false;
    if (half.decided) return !trace.decided || isRedecision(kind, half, trace);
    // A half with no proposal or decision is an undo or a late reason. Only the person who decided
    // can add a reason.
    const isAnothers = half.actor !== null && trace.actor !== null && half.actor !== trace.actor;
    return trace.decided !== null && (isUndo(half) || !isAnothers);
  };
  const byAge = stored.toSorted((a, b) => +a.receivedAt - +b.receivedAt);
  const sameCall = (id: string, half: Half) =>
    half.fromServer.length === 0 && sourceOf(id, half)
      ? byAge.findLast((trace) => isSameCall(id, half, trace))
      : undefined;
  const ofCase = ({ caseId }: Half) => [...(byCase.get(caseId) ?? [])];
  function place({ id, half }: IncomingTrace) {
    const own = byId.get(id) ?? sameCall(id, half);
    const elsewhere =
      isUndo(half) && (own || half.proposed) ? undoOfOtherTrace(id, half, own, ofCase(half)) : undefined;
    return elsewhere ?? { id, half, stored: own ?? ofCase(half).findLast(completes(half)) };
  }
  return { add, place, withId: (id: string) => byId.get(id) };
}
