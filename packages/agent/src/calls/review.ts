import { type CallReview, callReviewSchema, describeIssues, OverruleError } from "@overrule/core";
import {
  callsInThread,
  idsReviewed,
  isFinished,
  questionsIn,
  readReview,
  resumedIn,
  traceOfReview,
} from "@overrule/events";
import type { Link } from "../link.ts";
import { type Conversation, sameArguments } from "./conversation.ts";

/** A person's answer to a LangGraph agent that runs in this process, before the agent is resumed with it. */
export interface Resuming extends Pick<CallReview, "threadId" | "subject" | "names"> {
  /** The paused run's result, with its `messages` and `__interrupt__`, or the same from `getState`. */
  paused: { messages?: readonly unknown[]; __interrupt__?: readonly { id?: string; value?: unknown }[] };
  /** What goes in `new Command({ resume })`. */
  resume: unknown;
}

/** LangChain applies an edit to the original message, so the agent's proposal must be read before the run resumes. */
function reviewsIn(agent: string, { paused, resume, threadId = "", subject, names }: Resuming): CallReview[] {
  const { messages = [], __interrupt__: interrupts = [] } = paused;
  const open = callsInThread(messages).filter((call) => call.isRecent && !isFinished(call));
  const answers = resumedIn({ threadId, messages: [], forwardedProps: { command: { resume } } });
  const questions = questionsIn(
    interrupts.map(({ id = "", value }) => ({ id, reason: "", metadata: value as object })),
  );
  if (questions.length === 0) throw new Error("`paused` holds no `__interrupt__`, so there is nothing to answer.");
  return questions.flatMap(({ keys, call: asked }) => {
    const index = open.findIndex((call) => call.name === asked?.name && sameArguments(call.arguments, asked.args));
    const [call] = index === -1 ? [] : open.splice(index, 1);
    const answer = answers.find(({ key }) => keys.includes(key));
    const review = call && answer && readReview(agent, answer.payload, call, true);
    return call && review ? ({ ...review, threadId, callId: call.id, messages, subject, names } as CallReview) : [];
  });
}

async function store(link: Link, agent: string, review: CallReview) {
  const client = await link.client();
  if (!client || link.isReplay) return undefined;
  const { proposals } = await client("POST /v1/traces/find", { kind: agent, ids: idsReviewed(review) });
  try {
    const trace = { ...traceOfReview(agent, review, proposals), actor: link.audience?.person };
    await client("POST /v1/traces", { traces: [trace] });
    return trace.id;
  } catch (error) {
    const code = OverruleError.is(error) && error.code;
    if (code === "no_consent" || (code === "wrong_role" && !link.hasCaptureKey)) return undefined;
    // A call is not stored where its run had no consent, and that must not break the host's undo button.
    if (code !== "not_found") throw error;
    link.onFailure("A review was not stored", error);
  }
}

/** Stores what a person did with a call. The messages are read here, so only the trace leaves the host. */
export async function review(link: Link, conversation: Conversation, given: CallReview | Resuming) {
  const { name } = conversation.agent;
  const reviews = ("resume" in given ? reviewsIn(name, given) : [given]).map((each) => {
    const { data, error } = callReviewSchema.safeParse(each);
    if (!data) throw new Error(`The review is not valid. ${describeIssues(error)}`);
    return data;
  });
  // If a wrapped tool now executes the person's decision, that must not be stored as a new proposal.
  for (const { outcome, call, callId, messages = [] } of reviews) {
    const made = outcome === "accepted" ? callsInThread(messages).findLast(({ id }) => id === callId) : call;
    if (made) conversation.answered.push({ name: made.name, arguments: made.arguments, isApproved: true });
  }
  let traceId: string | undefined;
  for (const each of reviews) traceId = await store(link, name, each);
  return { traceId };
}
