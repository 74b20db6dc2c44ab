import { isDeepStrictEqual } from "node:util";
import type { ParsedInput } from "@overrule/client";
import type { Half, Trace } from "@overrule/core";
import { traces } from "@overrule/db";
import { fingerprint } from "@overrule/language";
import { and, desc, eq, isNotNull, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { storedCaseId } from "../privacy/scrub.ts";
import { lock } from "../store/store.ts";

type Stored = Half & Pick<Trace, "id" | "notEvidence"> & { otherIds: string[] };

export const isUndo = ({ decided, steps }: Half) => !decided && steps.some(({ type }) => type === "undo");

/** Whether a half takes back a decision that someone other than its sender made. */
export const reopensAnothers = (stored: Stored, half: Half) =>
  half.actor !== null &&
  isUndo(half) &&
  half.revision > stored.revision &&
  stored.decided !== null &&
  stored.actor !== null &&
  stored.actor !== half.actor;

/**
 * Whether a half decides or undoes a trace that someone else has reopened, unknown to the page that
 * sent it.
 */
export const followsReopening = (stored: Stored, half: Half) =>
  stored.notEvidence === "reopened" &&
  half.revision > stored.revision &&
  (half.decided ? !isDeepStrictEqual(half.decided, stored.decided) : isUndo(half));

/**
 * A page sends an undo under the id of its `own` trace, but the case's current decision may be a
 * colleague's or from another tab. Returns that decision's trace, with the undo as a half for it.
 * `ofCase` is ordered by last change.
 */
export function undoOfOtherTrace<One extends Stored>(id: string, half: Half, own: One | undefined, ofCase: One[]) {
  if (half.fromServer.length > 0 || half.revision <= (own?.revision ?? 0)) return undefined;
  const undoId = `undo:${fingerprint(`${id} ${half.revision}`)}`;
  const answers = half.steps.filter(({ type }) => type === "decision" || type === "undo");
  const [undo, before] = answers.toReversed();
  // The undo targets the sender's own decision, which has not arrived yet.
  if (before?.type === "decision" && !own?.decided && !own?.steps.some((step) => step.id === before.id))
    return undefined;

  function supersedesOwn(other: One, index: number) {
    if (!other.decided || other.notEvidence === "reopened") return false;
    if (own?.decided) return other.actor !== half.actor && (other.decidedAt ?? "") > (own.decidedAt ?? "");
    // An undo that is repeated must not work its way back through the case's earlier decisions.
    return !own?.revision || index > ofCase.indexOf(own);
  }
  const isRepeat = (other: One) => [other.id, ...other.otherIds].includes(undoId);
  const byDecision = (a: One, b: One) => (a.decidedAt ?? "").localeCompare(b.decidedAt ?? "");
  const stored = ofCase.find(isRepeat) ?? ofCase.filter(supersedesOwn).sort(byDecision).at(-1);
  const noProposal = { proposed: null, drafted: null, rationale: null, recalled: null, holdout: null };
  return stored && undo && { id: undoId, stored, half: { ...half, ...noProposal, steps: [undo] } };
}

/**
 * Splits the trace, so that an undo never deletes a colleague's decision and reason. One copy keeps
 * them, marked as not evidence. The other keeps the proposal, and receives the undo and the next
 * decision. Returns the new trace (`copy`) and the trace that the sender's `id` now refers to
 * (`open`).
 */
export function splitOnReopen<One extends Stored>(stored: One, id: string) {
  const sharesId = [stored.id, ...stored.otherIds].includes(id);
  const copy = { ...stored, id: sharesId ? `reopened:${crypto.randomUUID()}` : id, otherIds: [] };
  const [kept, open]: [One, One] = sharesId ? [copy, stored] : [stored, copy];
  kept.notEvidence = "reopened";
  open.notEvidence = null;
  return { copy, open };
}

/** For a reopening by someone whose work is not captured. It stores nothing of them, so it needs no consent. */
export function reopenCase(context: Context, { kind, caseId }: ParsedInput<"POST /v1/traces/reopen">) {
  const ofKind = and(eq(traces.tenant, context.tenant), eq(traces.kind, kind));
  return context.db.transaction(async (db) => {
    await lock(db, context.tenant, "traces", kind);
    const [last] = await db
      .select({ id: traces.id, notEvidence: traces.notEvidence })
      .from(traces)
      .where(and(ofKind, eq(traces.caseId, storedCaseId(caseId)), isNotNull(traces.decided)))
      .orderBy(desc(traces.decidedAt), desc(traces.seq))
      .limit(1);
    if (!last || last.notEvidence) return { reopened: false };
    await db
      .update(traces)
      .set({ notEvidence: "reopened", seq: sql`default` })
      .where(and(ofKind, eq(traces.id, last.id)));
    await context.jobs.enqueue(db, kind);
    return { reopened: true };
  });
}
