import {
  type Action,
  callOf,
  isNamedAsLookup,
  isUnreadable,
  objectsIn,
  parsed,
  type StoredProposal,
  type TraceInput,
  unreadable,
} from "@overrule/core";
import {
  answerHalf,
  callIdIn,
  couldBeCall,
  earlierIn,
  editIn,
  isFinished,
  isOfEarlierCall,
  type Message,
  newestCalls,
  proposalId,
  proposalOf,
  type Resumed,
  type Review,
  readReview,
  type ThreadCall,
  type ToolCall,
  underCallId,
} from "@overrule/events";
import type { Link } from "../link.ts";
import { idsToFind, interruptedBy } from "../pair-answers.ts";
import { attemptHalf, type ResumedRun } from "../resumed-run.ts";
import { hasFailed, weighAnswer } from "../second-answers.ts";
import { type Pairing, storeWhenProposed } from "../stored-proposals.ts";
import { reportUnreadable } from "../unreadable.ts";
import { mayAct } from "./acting.ts";
import { type Conversation, sameArguments } from "./conversation.ts";
import { storeCalls } from "./store-calls.ts";

const isOver = ({ step }: StoredProposal) => step?.status === "done" || step?.status === "failed";

const answerTo = (call: ThreadCall) =>
  call.review ?? (isFinished(call) && !call.isError ? (call.result ?? "") : undefined);

/** A person who answers again after a run has failed may add a second tool message for the call. It is the one to read. */
export function withLatestAnswers(messages: readonly Message[], calls: readonly ThreadCall[]) {
  const answeredAgain = new Map(newestCalls(messages).flatMap((each) => (each.results[1] ? [[each.id, each]] : [])));
  const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
  return calls.map((call) => {
    const { calls: made = [], results } = answeredAgain.get(call.id) ?? {};
    const last = results?.at(-1);
    // AG-UI's client appends the arguments of a later call with the same id, whose result this may be.
    const isOnlyCall = made.length === 1 && objectsIn(made[0]?.arguments || "{}").length === 1;
    const isNew = last && !last.error && messages.indexOf(last) > lastReply;
    const isIts = isNew && isOnlyCall && call === calls.findLast(({ id }) => id === call.id);
    return isIts ? { ...call, result: last.content, isRepliedTo: false } : call;
  });
}

function ignoringErrors(read: () => Review | undefined) {
  try {
    return read();
  } catch {
    // It is reported when it is read against its stored proposal.
  }
}

/** The .NET server's clients repeat the call in their answer, and send no messages. */
function callInPayload(payload: unknown) {
  const [id, edit] = [callIdIn(payload), editIn(payload)];
  return id && typeof edit?.tool === "string" ? { id, name: edit.tool, arguments: edit.args } : undefined;
}

/**
 * Records the answered calls that the agent may now repeat or execute, so that they are not taken for new proposals.
 */
function expectRepeats(conversation: Conversation, calls: readonly ThreadCall[], resumed: readonly Resumed[]) {
  function expect(call: ToolCall & { id: string }, content: unknown, isAnswer: boolean, isOpen: boolean) {
    const review = ignoringErrors(() => readReview("", content, call, isAnswer));
    if (!isAnswer && (!review || review.outcome === "ran")) return;
    const { id, name, arguments: args } = call;
    const isApproved = review?.outcome === "accepted";
    // If the approval came as the tool's result, the agent repeats the call under a new id.
    conversation.answered.push({ id: isApproved && !isOpen ? undefined : id, name, arguments: args, isApproved });
    if (review?.outcome === "edited") conversation.answered.push({ ...review.call, isApproved: true });
  }
  const open = calls.filter((call) => call.isRecent && !isFinished(call));
  for (const call of calls) {
    const content = answerTo(call);
    const isSettled = call.review !== undefined && isFinished(call);
    if (call.isRecent && content !== undefined && !isSettled) expect(call, content, !!call.review, !isFinished(call));
  }
  for (const { payload, interruptId } of resumed) {
    const repeated = callInPayload(parsed(payload));
    const named = calls.findLast(({ id }) => id === interruptId);
    // The stored trace links an interrupt to its call, but this must also work when nothing is stored.
    for (const call of repeated ? [repeated] : named ? [named] : open) expect(call, payload, true, true);
  }
}

const ALTERED =
  "its call has other arguments than the agent proposed. To edit a call, answer with { approved, editedArgs }, or call `overrule.review`";

/** Whether a person answered a copy of a waiting call, and the copy's arguments were changed. */
function isAlteredCopy(
  proposals: readonly StoredProposal[],
  threadId: string,
  calls: readonly ThreadCall[],
  call: ThreadCall,
) {
  const own = underCallId(proposals, threadId, call.id).filter(({ proposed }) => proposed.decision === call.name);
  const [newest] = own;
  if (newest?.revision !== 0 || isOver(newest) || isOfEarlierCall(proposals, threadId, calls, call, newest))
    return false;
  return !own.some((proposal) => couldBeCall(proposal, call));
}

/** A tool that the agent ran itself has a result too, and may well have no stored proposal. */
function isAnswerByPerson({ options }: Conversation, call: ThreadCall) {
  if (call.review !== undefined || options.humanInTheLoop?.includes(call.name)) return true;
  const review = ignoringErrors(() => readReview("", answerTo(call), call, false));
  return !!review && review.outcome !== "ran";
}

/** Whether the thread has more calls like this one than are stored, so that `proposalOf` may give an earlier one. */
function isAmbiguous(
  proposals: readonly StoredProposal[],
  threadId: string,
  calls: readonly ThreadCall[],
  call: ThreadCall,
  { step }: StoredProposal,
) {
  if (step?.earlier === earlierIn(calls, call)) return false;
  const made = calls.filter(
    (each) =>
      each.id === call.id && each.name === call.name && !each.isError && sameArguments(each.arguments, call.arguments),
  );
  return made.length > underCallId(proposals, threadId, call.id).filter((each) => couldBeCall(each, call)).length;
}

const WHO_DENIED =
  "The model's prompt does not show whether a person or `toolApproval` denied the call. Give `wrapTools` the conversation's `messages`.";

interface Storing {
  hidesWhoDenied?: boolean;
  /** The AG-UI run that the answers start. */
  run?: ResumedRun;
}

async function halvesFor(
  link: Link,
  pairing: Pairing,
  conversation: Conversation,
  calls: readonly ThreadCall[],
  answered: readonly ThreadCall[],
  resumed: readonly Resumed[],
  { hidesWhoDenied, run }: Storing,
) {
  const { agent, threadId, options } = conversation;
  const ids = idsToFind(threadId, resumed.length > 0 ? calls : answered, resumed);
  const { proposals } = await pairing.find({ kind: agent.name, ids });

  const halves = new Map<StoredProposal, TraceInput>();
  async function read(
    proposal: StoredProposal | undefined,
    call: ThreadCall | undefined,
    content: unknown,
    isAnswer: boolean,
    isResume = false,
  ) {
    if (!proposal) return;
    if (call && isOfEarlierCall(proposals, threadId, calls, call, proposal)) {
      if (isAnswer || isAnswerByPerson(conversation, call)) pairing.missing(!call.isRepliedTo);
      return;
    }
    const isDoubtful = !!call && isAmbiguous(proposals, threadId, calls, call, proposal);
    if (pairing.holds(isDoubtful)) return;
    const isFirst = proposal.revision === 0;
    if ((!isFirst && isDoubtful) || isOver(proposal) || halves.has(proposal)) return;
    const wasAsked = !proposal.step?.mayWait && conversation.wrapped.has(proposal.proposed.decision);
    if (hidesWhoDenied && call?.review && !wasAsked) {
      if (isFirst && !call.isRepliedTo && !("messages" in options))
        link.onFailure("A denial was not stored", new Error(WHO_DENIED));
      return;
    }
    const { decision: name } = proposal.proposed;
    const proposed = call ?? callInPayload(content) ?? { name, arguments: {} };
    const isHistory = !isResume && !!call?.isRepliedTo;
    let half: TraceInput | undefined;
    try {
      const review = readReview(agent.name, content, proposed, isAnswer || !!options.humanInTheLoop?.includes(name));
      if (review) {
        Object.assign(review, { actor: link.audience?.person });
        const echoed = !call && review.outcome === "accepted" && callInPayload(content);
        if (echoed && !couldBeCall(proposal, echoed)) Object.assign(review, { outcome: "edited", call: echoed });
        half = answerHalf({ agent: agent.name, proposal, review, calls, call, names: options.names });
      }
      if (half && review?.outcome === "ran") {
        if (isFirst) return void halves.set(proposal, half);
        half = undefined;
      }
    } catch (error) {
      if (!isUnreadable(error)) throw error;
      if (isFirst || (hasFailed(proposal) && !isHistory)) await reportUnreadable(link, error);
    }
    const answer = { content, decided: half?.decided as Action | undefined, isResume, isHistory };
    const { isStored, attempt, revision } = weighAnswer(pairing, run, proposal, answer);
    if (half && isStored) {
      const steps = half.steps?.map((step) =>
        step.type === "proposal"
          ? { ...step, attempts: attempt && [attempt] }
          : { ...step, id: revision ? `${step.id}:${revision}` : step.id },
      );
      halves.set(proposal, { ...half, steps, revision: revision ?? half.revision });
    } else if (attempt) halves.set(proposal, attemptHalf(agent.name, proposal, attempt));
  }
  const isErased = (id: string | undefined) => id !== undefined && pairing.isErased(proposalId(threadId, id));
  const isUnstored = (call: ThreadCall) =>
    !isErased(call.id) &&
    call.isRecent &&
    !isFinished(call) &&
    mayAct(link, agent, call.name) &&
    !proposalOf(proposals, threadId, calls, call);
  for (const answer of resumed) {
    const proposal = interruptedBy(proposals, answer);
    const isIt = (call: ThreadCall) =>
      !!proposal && callOf(proposal.id) === proposalId(threadId, call.id) && couldBeCall(proposal, call);
    const call = calls.findLast(isIt);
    // Some frameworks give every interrupt the same id, so the proposal may be that of an earlier question.
    const isPast = !proposal || proposal.revision > 0 || (call && (!call.isRecent || isFinished(call)));
    const repeated = proposal ? undefined : callInPayload(answer.payload);
    if (isPast && (calls.some(isUnstored) || (repeated && !isErased(repeated.id)))) pairing.missing(!proposal);
    else await read(proposal, call, answer.payload, true, true);
  }
  for (const call of answered) {
    const proposal = proposalOf(proposals, threadId, calls, call);
    if (!proposal && isErased(call.id)) continue;
    if (!proposal && isAlteredCopy(proposals, threadId, calls, call))
      await reportUnreadable(link, unreadable(agent.name, "answer", ALTERED));
    else if (!proposal && isAnswerByPerson(conversation, call)) pairing.missing(!call.isRepliedTo);
    if (!proposal?.step?.interrupt) await read(proposal, call, answerTo(call), call.review !== undefined);
  }
  return [...halves.values()];
}

/** Ends the calls that the host's own policy denied in this request. A person's denial comes in a later one. */
function takeDeniedByPolicy(conversation: Conversation, calls: readonly ThreadCall[]) {
  const open = conversation.own.filter((call) => call.mayWait && !call.asked && call.answeredAt === undefined);
  const denied = open.filter(({ id, name, before }) =>
    calls.slice(before.length).some((call) => call.id === id && call.name === name && call.review && call.isError),
  );
  for (const call of denied) conversation.finish(call, { failed: true, byServer: true });
  return denied;
}

/** Stores the answers in a request. Each is read against its stored proposal. Never rejects. */
export async function storeAnswers(
  link: Link,
  conversation: Conversation,
  calls: readonly ThreadCall[],
  resumed: readonly Resumed[] = [],
  storing: Storing = {},
) {
  const { agent, options, answersRead } = conversation;
  const denied = takeDeniedByPolicy(conversation, calls);
  if (denied.length > 0) await storeCalls(link, conversation, denied);
  const known = conversation.withOwn(calls);
  const keyOf = (call: ThreadCall, index: number) => `${index} ${call.id} ${call.name}`;
  const isNew = (call: ThreadCall, index: number) =>
    call.isRecent && answerTo(call) !== undefined && !known[index]?.byServer && !answersRead.has(keyOf(call, index));
  const fresh = calls.filter(isNew);
  for (const call of fresh) answersRead.add(keyOf(call, calls.indexOf(call)));
  const answered = fresh.filter(
    ({ review, name }) =>
      review !== undefined ||
      options.humanInTheLoop?.includes(name) ||
      !isNamedAsLookup(name) ||
      mayAct(link, agent, name),
  );
  if (answered.length === 0 && resumed.length === 0) return;
  expectRepeats(conversation, resumed.length > 0 ? calls : answered, resumed);
  await storeWhenProposed(link, async (client, pairing) => {
    for (const half of await halvesFor(link, pairing, conversation, calls, answered, resumed, storing))
      await client("POST /v1/traces", { traces: [half] });
  });
}
