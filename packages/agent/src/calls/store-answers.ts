import {
  callOf,
  isNamedAsLookup,
  isUnreadable,
  parsed,
  type StoredProposal,
  type TraceInput,
  unreadable,
} from "@overrule/core";
import {
  answerHalf,
  callIdIn,
  couldBeCall,
  editIn,
  isFinished,
  proposalId,
  proposalOf,
  type Resumed,
  type Review,
  readReview,
  type ThreadCall,
  type ToolCall,
  underCallId,
} from "@overrule/events";
import { interruptedBy } from "../answers.ts";
import { type Link, notStored } from "../link.ts";
import { reportUnreadable } from "../unreadable.ts";
import { mayAct } from "./acting.ts";
import type { Conversation } from "./conversation.ts";
import { earlierCallsStored, storeCalls } from "./store-calls.ts";

const MAX_ANSWERS = 100;

const isOver = ({ step }: StoredProposal) => step?.status === "done" || step?.status === "failed";

const answerTo = (call: ThreadCall) =>
  call.review ?? (isFinished(call) && !call.isError ? (call.result ?? "") : undefined);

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
function isAlteredCopy(proposals: readonly StoredProposal[], threadId: string, call: ThreadCall) {
  const own = underCallId(proposals, threadId, call.id).filter(({ proposed }) => proposed.decision === call.name);
  const isWaiting = own[0]?.revision === 0 && !isOver(own[0]);
  return isWaiting && !own.some((proposal) => couldBeCall(proposal, call));
}

async function halvesFor(
  link: Link,
  conversation: Conversation,
  calls: readonly ThreadCall[],
  answered: readonly ThreadCall[],
  resumed: readonly Resumed[],
) {
  const { agent, threadId, options } = conversation;
  const sources = [
    ...(resumed.length > 0 ? calls : answered).map(({ id }) => id),
    ...resumed.flatMap(({ interruptId, payload }) => [interruptId, callIdIn(payload) ?? []].flat()),
  ];
  const ids = [...new Set(sources.toReversed())].slice(0, MAX_ANSWERS).map((id) => proposalId(threadId, id));
  await earlierCallsStored(conversation);
  const client = await link.client();
  const { proposals = [] } = (await client?.("POST /v1/traces/find", { kind: agent.name, ids })) ?? {};

  const halves = new Map<StoredProposal, TraceInput>();
  async function read(
    proposal: StoredProposal | undefined,
    call: ThreadCall | undefined,
    content: unknown,
    isAnswer: boolean,
  ) {
    if (!proposal || proposal.revision > 0 || isOver(proposal) || halves.has(proposal)) return;
    const { decision: name } = proposal.proposed;
    const proposed = call ?? callInPayload(content) ?? { name, arguments: {} };
    try {
      const review = readReview(agent.name, content, proposed, isAnswer || !!options.humanInTheLoop?.includes(name));
      if (!review) return;
      Object.assign(review, { actor: link.audience?.person });
      const echoed = !call && review.outcome === "accepted" && callInPayload(content);
      if (echoed && !couldBeCall(proposal, echoed)) Object.assign(review, { outcome: "edited", call: echoed });
      halves.set(proposal, answerHalf({ agent: agent.name, proposal, review, calls, call, names: options.names }));
    } catch (error) {
      if (!isUnreadable(error)) throw error;
      await reportUnreadable(link, error);
    }
  }
  for (const answer of resumed) {
    const proposal = interruptedBy(proposals, answer);
    const isIt = (call: ThreadCall) =>
      !!proposal && callOf(proposal.id) === proposalId(threadId, call.id) && couldBeCall(proposal, call);
    await read(proposal, calls.findLast(isIt), answer.payload, true);
  }
  for (const call of answered) {
    const proposal = proposalOf(proposals, threadId, calls, call);
    if (!proposal && isAlteredCopy(proposals, threadId, call))
      await reportUnreadable(link, unreadable(agent.name, "answer", ALTERED));
    if (!proposal?.step?.interrupt) await read(proposal, call, answerTo(call), call.review !== undefined);
  }
  return [...halves.values()];
}

/**
 * Ends the calls that the host's own policy denied, as the AI SDK's `toolApproval` can. The model's prompt shows these
 * as it shows a person's denial, but that comes in a later request.
 */
function takeDeniedByPolicy(conversation: Conversation, calls: readonly ThreadCall[]) {
  const open = conversation.own.filter((call) => call.mayWait && !call.asked && call.answeredAt === undefined);
  const denied = open.filter(({ id, name, before }) =>
    calls.slice(before.length).some((call) => call.id === id && call.name === name && call.review && call.isError),
  );
  for (const call of denied) conversation.finish(call, { failed: true, byServer: true });
  return denied;
}

/**
 * Stores the answers in a request. Each is read against its stored proposal, and is ignored if there is none. Never
 * rejects.
 */
export async function storeAnswers(
  link: Link,
  conversation: Conversation,
  calls: readonly ThreadCall[],
  resumed: readonly Resumed[] = [],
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
  try {
    for (const half of await halvesFor(link, conversation, calls, answered, resumed))
      await (await link.client())?.("POST /v1/traces", { traces: [half] });
  } catch (error) {
    notStored(link, "The person's answer was not stored")(error);
  }
}
