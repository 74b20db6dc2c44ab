import {
  type CallReview,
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

const refusal = (field: string, problem: string, status = 422) =>
  new OverruleError(status, status === 404 ? "not_found" : "invalid_trace", `${field}: ${problem}`, field);

/** The ids to give `POST /v1/traces/find` for a review. */
export const idsReviewed = ({ threadId = "", callId }: CallReview) => (callId ? [proposalId(threadId, callId)] : []);

/** The runtime's code for a review whose `proposalsSeen` is out of date. */
export const PROPOSALS_CHANGED = "proposals_changed";
const MAX_ATTEMPTS = 10;

/** Runs `store`, which finds a review's proposals and then writes it, again if a proposal was stored in between. */
export async function untilUpToDate<Result>(store: () => Promise<Result>) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await store();
    } catch (error) {
      if (attempt === MAX_ATTEMPTS || !OverruleError.is(error) || error.code !== PROPOSALS_CHANGED) throw error;
    }
  }
}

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

/**
 * The trace, or its half, for what a person did through the host's own buttons, `at` a time in epoch milliseconds.
 * Throws where it names no known call.
 */
export function traceOfReview(agent: string, given: CallReview, proposals: readonly StoredProposal[], at: number) {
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
  // With only an id to go by, the time lets the runtime move the review to a newer call that is stored late.
  const timed = (trace: TraceInput) => (call ? trace : withStep(trace, "decision", { madeAt: at }));
  if (!proposal) {
    if (call && argumentsOf(call.arguments)) {
      const trace = whole(call, finishedBefore(calls, call), calls.indexOf(call));
      return withStep(trace, "proposal", { earlier: earlierIn(calls, call), madeAt: at });
    }
    // The call's trace may still be on its way, and the runtime joins the two when it arrives.
    if (outcome === "undone" || outcome === "rejected")
      return timed({ ...undoOfCall(agent, `${proposalId(threadId, callId)}~@early`, reviewer), names: [...names] });
    throw refusal(
      "callId",
      "no call is stored under this `threadId` and `callId`. Check both, or give `messages`",
      404,
    );
  }
  const half = answerHalf({ agent, proposal, review, calls, call, names });
  const { decided } = proposal;
  const isRepeat = decided && half.decided && sameAction(decided, half.decided as typeof decided);
  const isNews = !isRepeat || !!reviewer.reason || !!reviewer.oneOff || proposal.revision === 0;
  const revision = isNews ? Math.max(half.revision ?? 0, proposal.revision + 1) : proposal.revision;
  return timed({ ...half, revision });
}
