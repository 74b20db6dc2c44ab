import {
  type Action,
  callOf,
  type Facts,
  isToken,
  type StoredProposal,
  sameValue,
  type TraceInput,
  unreadable,
} from "@overrule/core";
import { type CallReading, readCall } from "../calls/read-call.ts";
import { argumentsOf } from "../calls/results.ts";
import type { ToolCall } from "../calls/run.ts";
import { type Review, traceOfCall, undoOfCall } from "../calls/trace-of-call.ts";
import { proposalId } from "../proposal.ts";
import { matchesChecksums } from "./checksums.ts";
import { finishedBefore, type ThreadCall } from "./thread-calls.ts";

/** The proposals that one run made under one id have ids that differ only in their last number. */
export const runOf = ({ id }: Pick<StoredProposal, "id">) => /~(\w+)-\d+$/.exec(id)?.[1] ?? id;

/** Strings are replaced when they are stored, so they are compared by their checksums. */
export function couldBeCall({ proposed, step }: StoredProposal, call: ToolCall) {
  if (proposed.decision !== call.name || !argumentsOf(call.arguments)) return false;
  if (step?.checksums && !matchesChecksums(step.checksums, call.arguments)) return false;
  const copy = readCall({ calls: [] }, call).proposed;
  return Object.entries(copy).every(
    ([name, value]) =>
      /string|object/.test(typeof value) || typeof proposed[name] !== typeof value || proposed[name] === value,
  );
}

/** Of the stored proposals, newest first, those made under one call id, still newest first. */
export function underCallId(proposals: readonly StoredProposal[], threadId: string, callId: string) {
  const own = proposals.filter(({ id }) => callOf(id) === proposalId(threadId, callId));
  const runs = own.map(runOf);
  const rank = (proposal: StoredProposal) => runs.indexOf(runOf(proposal));
  return own.sort((a, b) => rank(a) - rank(b) || b.id.localeCompare(a.id, "en", { numeric: true }));
}

/** The stored proposal of a call in a thread. Models reuse call ids, so both are counted from the newest. */
export function proposalOf(
  proposals: readonly StoredProposal[],
  threadId: string,
  calls: readonly ThreadCall[],
  call: ThreadCall,
) {
  const later = calls.slice(calls.indexOf(call) + 1).filter(({ id, name }) => id === call.id && name === call.name);
  const ofTool = underCallId(proposals, threadId, call.id).filter(({ proposed }) => proposed.decision === call.name);
  const proposal = ofTool[later.length];
  return proposal && couldBeCall(proposal, call) ? proposal : undefined;
}

type Named = Pick<ThreadCall, "id" | "name">;

/** A proposal's `earlier`, given the calls that had finished when it was made. */
export const countEarlier = (before: readonly Named[], call: Named) =>
  before.filter(({ id, name }) => id === call.id && name === call.name).length;

/** The same for a call in a thread. */
export const earlierIn = (calls: readonly ThreadCall[], call: ThreadCall) =>
  countEarlier(
    calls.filter(({ answeredAt = Infinity }) => answeredAt < call.message),
    call,
  );

/**
 * Whether a proposal is an earlier call's, and this call's is not stored. Its count alone does not prove that, because
 * the agent may have been given a shorter thread.
 */
export function isOfEarlierCall(
  proposals: readonly StoredProposal[],
  threadId: string,
  calls: readonly ThreadCall[],
  call: ThreadCall,
  { step }: StoredProposal,
) {
  const earlier = earlierIn(calls, call);
  const stored = underCallId(proposals, threadId, call.id).filter(({ proposed }) => proposed.decision === call.name);
  return (step?.earlier ?? earlier) < earlier && stored.length <= earlier;
}

/** Higher than any stand-in number in a trace. */
const UNRELATED = 100_000;

/**
 * Applies an edit to the proposal stored in the runtime. The thread's copy of the call comes from
 * the browser, so it is used only to find what changed.
 */
function rebased({ proposed, tokens = {} }: StoredProposal, copy: CallReading, call: ToolCall): Action {
  const decided = copy.actionOf(call);
  // The copy may number its ids differently, so each is matched by the place that holds it on both sides.
  const stored = new Map<unknown, unknown>();
  function match(own: Facts, theirs: Facts) {
    for (const [name, value] of Object.entries(own)) {
      const [mine, others] = [[value].flat(), [theirs[name]].flat()];
      if (mine.length !== others.length) continue;
      for (const [index, token] of mine.entries())
        if (isToken(token) && isToken(others[index]) && !stored.has(token)) stored.set(token, others[index]);
    }
  }
  match(copy.proposed, proposed);
  match(copy.facts, tokens);
  const renumbered = <One>(value: One) =>
    isToken(value) ? ((stored.get(value) as string | undefined) ?? `#${UNRELATED + Number(value.slice(1))}`) : value;
  const entries = Object.entries(decided).flatMap(([name, value]) => {
    const before = copy.proposed[name];
    if (before !== undefined && sameValue(before, value)) return name in proposed ? [[name, proposed[name]]] : [];
    return [[name, Array.isArray(value) ? value.map(renumbered) : renumbered(value)]];
  });
  // An argument that the tool's schema filled in is stored, but neither side of the edit has it.
  const filledIn = Object.entries(proposed).filter(([name]) => !(name in copy.proposed));
  return Object.fromEntries([...(decided.decision === proposed.decision ? filledIn : []), ...entries]);
}

interface Answering {
  agent: string;
  proposal: StoredProposal;
  review: Review;
  /** The thread's calls, and its copy of the proposed one where it has that. */
  calls: readonly ThreadCall[];
  call?: ThreadCall;
  /** More names to redact from the reason. */
  names?: readonly string[];
}

/** The person's half of a stored proposal's trace. It holds no facts: those were taken when the call was made. */
export function answerHalf({ agent, proposal, review, calls, call, names = [] }: Answering): TraceInput {
  const { id, proposed, step } = proposal;
  const asProposed = call ?? { name: proposed.decision, arguments: {} };
  const copy = readCall({ calls: finishedBefore(calls, call) }, asProposed);
  function actionOf(other: ToolCall) {
    if (call) return rebased(proposal, copy, other);
    // Without the proposed call, nothing tells which of the edit's ids are the same as before.
    const values = Object.entries(copy.actionOf(other)).filter(([, value]) => !/^[#~]\d/.test(`${value}`));
    const decided = { ...(other.name === proposed.decision && proposed), ...Object.fromEntries(values) } as Action;
    if (Object.keys(decided).some((name) => !sameValue(decided[name], proposed[name]))) return decided;
    throw unreadable(agent, "answer", "it edits a call that is not among the messages");
  }
  const reading = { facts: {}, caseId: undefined, called: [], names: [], proposed, actionOf };
  const { facts, ...half } =
    review.outcome === "undone" ? undoOfCall(agent, id, review) : traceOfCall(agent, id, reading, review);
  return {
    ...half,
    names: review.reason ? [...new Set([...names, ...copy.names])].slice(0, 50) : undefined,
    // The stored step says which interrupt asked about it.
    steps: half.steps?.map((each) => (each.type === "proposal" ? { ...step, ...each } : each)),
  };
}
