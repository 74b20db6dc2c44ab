import type { Client } from "@overrule/client";
import { type CallReview, callReviewSchema, describeIssues, MAX_TEXT_LENGTH } from "@overrule/core";
import { callsInThread, readReview, resumedIn, storeReview } from "@overrule/events";
import { isExpectedRefusal, type Link, notStored, STORE_TIMEOUT_MS, within } from "../link.ts";
import { isRefusal, storeWithRetry } from "../store-retry.ts";
import { ANSWER_NOT_STORED } from "../stored-proposals.ts";
import type { Conversation } from "./conversation.ts";
import { askedIn, decisionOn, type Paused, pauseBefore } from "./langgraph-pause.ts";
import type { Invocation } from "./run-tool.ts";

/** A person's answer to a LangGraph agent that runs in this process, before the agent is resumed with it. */
export interface Resuming extends Pick<CallReview, "threadId" | "subject" | "names"> {
  /** The paused run's result, with its `messages` and `__interrupt__`, or the same from `getState`. */
  paused: Paused;
  /** What goes in `new Command({ resume })`. */
  resume: unknown;
}

/** LangChain applies an edit to the original message, so the agent's proposal must be read before the run resumes. */
function reviewsIn(agent: string, { paused, resume, threadId = "", subject, names }: Resuming): CallReview[] {
  const { messages = [], __interrupt__: interrupts = [] } = paused;
  if (interrupts.length === 0) throw new Error("`paused` holds no `__interrupt__`, so there is nothing to answer.");
  const answers = resumedIn({ threadId, messages: [], forwardedProps: { command: { resume } } });
  return askedIn(paused).flatMap(({ keys, call }) => {
    const answer = answers.find(({ key }) => keys.includes(key));
    const review = answer && readReview(agent, answer.payload, call, true);
    return review ? ({ ...review, threadId, callId: call.id, messages, subject, names } as CallReview) : [];
  });
}

const NOT_YET_STORED =
  "No call is stored under this `threadId` and `callId` yet. If none arrives, the review teaches nothing: check both, or give `messages`.";

/** Resolves to the trace's id if the first attempt stored it. Never rejects. */
export async function storeReviewWithRetry(
  link: Link,
  agent: string,
  review: CallReview,
  report = notStored(link, ANSWER_NOT_STORED),
) {
  const at = Date.now();
  let attempts = 0;
  async function write(client: Client) {
    const isRetry = attempts++ > 0;
    const { traceId, isErased, isWaiting } = await storeReview(agent, review, {
      at,
      isLate: () => isRetry || Date.now() - at >= STORE_TIMEOUT_MS,
      find: (query) => client("POST /v1/traces/find", query),
      write: (trace) => client("POST /v1/traces", { traces: [{ ...trace, actor: link.audience?.person }] }),
    });
    if (isWaiting) link.onFailure("A review waits for its call", new Error(NOT_YET_STORED));
    return isErased ? undefined : traceId;
  }
  return link.isReplay ? undefined : storeWithRetry(link, ANSWER_NOT_STORED, write, { report });
}

const keyOf = ({ callId, messages = [] }: CallReview) => `reviewed ${messages.length} ${callId}`;

function expectCall(conversation: Conversation, given: CallReview) {
  const { outcome, call, callId, messages = [] } = given;
  const made = outcome === "accepted" ? callsInThread(messages).findLast(({ id }) => id === callId) : call;
  if (made) conversation.answered.push({ name: made.name, arguments: made.arguments, isApproved: true });
  conversation.answersRead.add(keyOf(given));
}

/**
 * If LangGraph paused for a person before this call, stores their decisions, unless the host has. Resolves once the
 * call is known to be an answered one, and gives the storing, which never rejects.
 */
export async function reviewResumed(link: Link, conversation: Conversation, invocation: Invocation) {
  const { id, name, input, written = input, configurable, messages = [] } = invocation;
  const pause = id === undefined ? undefined : await pauseBefore(configurable, id);
  if (!pause || id === undefined) return {};
  const { agent, threadId, options } = conversation;
  const { paused, resumes } = pause;
  const about = { threadId, subject: options.subject, names: options.names };
  const given = resumes.flatMap((resume) => reviewsIn(agent.name, { ...about, paused, resume }));
  const reviews = askedIn(paused).flatMap(({ call }) => {
    const decision = decisionOn(call, { id, name, arguments: written }, messages);
    const shown = decision && readReview(agent.name, { decisions: [decision] }, call, true);
    if (!shown) return [];
    // The resume value has the reason, but may be another call's, or not be saved yet.
    const said = given.find(({ callId, outcome }) => callId === call.id && outcome === shown.outcome);
    const reason = said ? said.reason : shown.reason;
    const review = {
      ...about,
      ...shown,
      reason,
      oneOff: said?.oneOff,
      callId: call.id,
      messages: paused.messages,
    } as CallReview;
    return conversation.answersRead.has(keyOf(review)) ? [] : review;
  });
  for (const each of reviews) expectCall(conversation, each);
  return { stored: Promise.all(reviews.map((each) => storeReviewWithRetry(link, agent.name, each))) };
}

interface Rejections {
  /** Each call's id, and the text that LangChain gave the model in place of its result. */
  rejected: readonly { callId: string; text: unknown }[];
  /** The conversation up to the message that made the calls. */
  messages: readonly unknown[];
  configurable: unknown;
}

/** Stores the rejections that a LangChain agent was resumed with, unless the host or a wrapped tool has. */
export async function reviewRejected(link: Link, conversation: Conversation, given: Rejections) {
  const { agent, threadId, options, answersRead } = conversation;
  const about = { threadId, subject: options.subject, names: options.names };
  for (const { callId, text } of given.rejected) {
    // LangChain writes a text of its own where the person gave no reason.
    const reason = typeof text === "string" && !text.startsWith("User rejected the tool call") ? text : undefined;
    const review: CallReview = { ...about, callId, outcome: "rejected", messages: given.messages };
    if (answersRead.has(keyOf(review))) continue;
    answersRead.add(keyOf(review));
    // Only the resume value says "just this once".
    const pause = await pauseBefore(given.configurable, callId, { isAnswered: true });
    const said = pause?.resumes
      .flatMap((resume) => reviewsIn(agent.name, { ...about, paused: pause.paused, resume }))
      .find((each) => each.callId === callId && each.outcome === "rejected");
    await storeReviewWithRetry(link, agent.name, said ?? { ...review, reason: reason?.slice(0, MAX_TEXT_LENGTH) });
  }
}

/** How long the host's button waits. Storing goes on after that. */
const REVIEW_TIMEOUT_MS = 5000;

/**
 * Stores what a person did with a call. The messages are read here, so only the trace leaves the host. It throws if the
 * review is refused, and not for an outage, after which it is retried.
 */
export async function review(link: Link, conversation: Conversation, given: CallReview | Resuming) {
  const { name } = conversation.agent;
  const reviews = ("resume" in given ? reviewsIn(name, given) : [given]).map((each) => {
    const { data, error } = callReviewSchema.safeParse(each);
    if (!data) throw new Error(`The review is not valid. ${describeIssues(error)}`);
    return data;
  });
  // If a wrapped tool now executes the person's decision, that must not be stored as a new proposal.
  for (const each of reviews) expectCall(conversation, each);
  let traceId: string | undefined;
  let isAwaited = true;
  const refusals: unknown[] = [];
  function report(error: unknown) {
    if (isAwaited && isRefusal(error) && !isExpectedRefusal(link, error)) refusals.push(error);
    else notStored(link, ANSWER_NOT_STORED)(error);
  }
  async function storeAll() {
    for (const each of reviews) traceId = await storeReviewWithRetry(link, name, each, report);
  }
  await within(REVIEW_TIMEOUT_MS, storeAll).catch(() => {});
  isAwaited = false;
  if (refusals.length > 0) throw refusals[0];
  return { traceId };
}
