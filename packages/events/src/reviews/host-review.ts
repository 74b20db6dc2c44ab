import {
  type CallReview,
  callOf,
  OverruleError,
  type Step,
  type StoredProposal,
  sameAction,
  type TraceInput,
} from "@overrule/core";
import { fingerprint } from "@overrule/language";
import { readCall } from "../calls/read-call.ts";
import { argumentsOf } from "../calls/results.ts";
import type { ToolCall } from "../calls/run.ts";
import { type Review, traceOfCall, undoOfCall } from "../calls/trace-of-call.ts";
import { proposalId } from "../proposal.ts";
import { answerHalf, couldBeCall, earlierIn, isOfEarlierCall, underCallId } from "./answer-half.ts";
import { callsInThread, finishedBefore, type ThreadCall } from "./thread-calls.ts";

const refusal = (field: string, problem: string) =>
  new OverruleError(422, "invalid_trace", `${field}: ${problem}`, field);

/** The runtime's code for a review whose `proposalsSeen` is out of date. */
export const PROPOSALS_CHANGED = "proposals_changed";
const MAX_ATTEMPTS = 10;

/** The id under which a review by id waits for the trace of its call. */
export const earlyReviewId = (traceId: string) => `${callOf(traceId)}~@early`;

/** A review is of the newest call with its id. If it was delayed, its messages may show an older one that still waits. */
function reviewedBy(proposals: readonly StoredProposal[], threadId: string, calls: ThreadCall[], call: ThreadCall) {
  const fitting = underCallId(proposals, threadId, call.id).filter((each) => couldBeCall(each, call));
  const earlier = earlierIn(calls, call);
  const waits = ({ step, revision }: StoredProposal) =>
    step?.earlier === earlier && step.status === "called" && !revision;
  const proposal = fitting[0]?.step?.earlier === earlier ? fitting[0] : (fitting.find(waits) ?? fitting[0]);
  return proposal && !isOfEarlierCall(proposals, threadId, calls, call, proposal) ? proposal : undefined;
}

const withStep = (trace: TraceInput, type: Step["type"], more: Partial<Step>): TraceInput => ({
  ...trace,
  steps: trace.steps?.map((step) => (step.type === type ? { ...step, ...more } : step)),
});

/** The trace, or its half, for what a person did through the host's own buttons. Throws where the review is incomplete. */
function traceOfReview(
  agent: string,
  given: CallReview,
  proposals: readonly StoredProposal[],
  at: number,
  isLate: boolean,
) {
  const { threadId = "", callId = "", outcome, call: made, messages = [], subject, names = [], ...reviewer } = given;
  const review = { ...reviewer, outcome, call: made } as Review;
  const calls = callsInThread(messages);
  if ((outcome === "edited" || outcome === "unproposed") && !(made && argumentsOf(made.arguments)))
    throw refusal("call", "give the call that the person made, as { name, arguments }");

  function whole(call: ToolCall, before: typeof calls, place: number) {
    const reading = readCall({ calls: before }, call);
    const mark = fingerprint(JSON.stringify([place, reading.caseId, reading.proposed]));
    const trace = traceOfCall(agent, `${proposalId(threadId, callId || outcome)}~@${mark}`, reading, review, {
      subject,
    });
    // Following a lesson is not evidence for it, so the trace must list the lessons that were
    // attached to the results.
    const told = before.flatMap((each) => each.told ?? []).slice(0, 100);
    if (told.length > 0 && outcome !== "unproposed") trace.recalled = told;
    return { ...trace, names: trace.names && [...new Set([...names, ...trace.names])].slice(0, 50) };
  }
  if (outcome === "unproposed") return whole(made as ToolCall, finishedBefore(calls), calls.length);
  if (!callId) throw refusal("callId", 'give the id of the tool call, or the outcome "unproposed"');

  const call = calls.findLast(({ id }) => id === callId);
  const proposal = call ? reviewedBy(proposals, threadId, calls, call) : underCallId(proposals, threadId, callId)[0];
  if (outcome === "edited" && !call)
    throw refusal("messages", "an edit needs the messages that hold the proposed call");
  const timed = (trace: TraceInput) => withStep({ ...trace, byCallId: !call }, "decision", { madeAt: at });
  if (!proposal) {
    if (call && argumentsOf(call.arguments)) {
      const trace = whole(call, finishedBefore(calls, call), calls.indexOf(call));
      return timed(withStep(trace, "proposal", { earlier: earlierIn(calls, call), madeAt: at }));
    }
    if (outcome === "edited") throw refusal("messages", "the arguments of the proposed call are not one JSON object");
    // The call's trace may still be on its way, and the runtime joins the two when it arrives.
    const undo = undoOfCall(agent, earlyReviewId(proposalId(threadId, callId)), reviewer);
    const answer = outcome === "accepted" ? { ...undo, decided: undefined, revision: 1 } : undo;
    const early = withStep({ ...answer, subject, names: [...names] }, "decision", { id: outcome, name: outcome });
    return { ...timed(early), byCallId: true };
  }
  const half = answerHalf({ agent, proposal, review, calls, call, names });
  const { decided, reviewedAt = 0 } = proposal;
  const isRepeat = decided && half.decided && sameAction(decided, half.decided as typeof decided);
  const isNews = !isRepeat || !!reviewer.reason || !!reviewer.oneOff || proposal.revision === 0;
  const isOvertaken = isLate && reviewedAt >= at;
  const revision = isNews && !isOvertaken ? Math.max(half.revision ?? 0, proposal.revision + 1) : proposal.revision;
  return timed({ ...half, revision });
}

interface Storing {
  /** When the review was given, in epoch milliseconds. */
  at: number;
  /** Whether newer calls and reviews may have been stored since then. No clock is trusted otherwise. */
  isLate?(): boolean;
  /** `POST /v1/traces/find` and `POST /v1/traces`. */
  find(query: { kind: string; ids: string[] }): Promise<{ proposals: StoredProposal[]; erased?: string[] }>;
  write(trace: TraceInput): Promise<{ erased?: number }>;
}

/**
 * Finds a review's call and stores the review, again if another call with its id was stored in between. Where there is
 * none yet, the review `isWaiting` for it in the database. Nothing is stored if it `isErased`.
 */
export async function storeReview(agent: string, review: CallReview, { at, isLate, find, write }: Storing) {
  const { threadId = "", callId } = review;
  for (let attempt = 1; ; attempt++) {
    const found = await find({ kind: agent, ids: callId ? [proposalId(threadId, callId)] : [] });
    const late = !!isLate?.();
    const proposals = found.proposals.filter(({ step }) => !late || (step?.madeAt ?? 0) < at);
    const trace = traceOfReview(agent, review, proposals, at, late);
    // With a subject, the runtime can tell for itself.
    const isOfErasedCall = !!found.erased?.length && !trace.subject && (!!trace.byCallId || !!trace.facts);
    try {
      const proposalsSeen = callId ? found.proposals.length : null;
      const isErased = isOfErasedCall || !!(await write({ ...trace, proposalsSeen })).erased;
      return { traceId: trace.id, isErased, isWaiting: !isErased && proposals.length === 0 && !trace.proposed };
    } catch (error) {
      if (attempt === MAX_ATTEMPTS || !OverruleError.is(error) || error.code !== PROPOSALS_CHANGED) throw error;
    }
  }
}
