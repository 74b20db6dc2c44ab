import type { CallAdvice } from "@overrule/core";
import { argumentsOf, readCall } from "@overrule/events";
import { askCheck } from "../check.ts";
import type { Link } from "../link.ts";
import { holdoutKey, stateFor } from "./check-call.ts";
import { type Conversation, distinct, sameArguments } from "./conversation.ts";

export interface Advising {
  /** The call that the agent is about to make. */
  call: { name: string; arguments: object };
  /** The conversation so far, where no middleware or wrapped tool of the same request has seen its lookups. */
  messages?: readonly unknown[];
  /** The conversation's id, which decides its side of a holdout. An AG-UI middleware in the same request supplies it. */
  threadId?: string;
}

export interface Advised extends Omit<CallAdvice, "action"> {
  /** The same call where no lesson objects, else an edited or other call. Null where none is to be made. */
  call: Advising["call"] | null;
}

/**
 * The call that the active lessons advise instead of this one. It stores nothing. If Overrule is down, it returns the
 * call unchanged.
 */
export async function advise(link: Link, conversation: Conversation, { call, messages }: Advising): Promise<Advised> {
  if (!argumentsOf(call.arguments)) throw new Error(`The arguments of "${call.name}" must be one JSON object.`);
  const state = stateFor(conversation, conversation.sharedState());
  const { facts, proposed, called, callOf } = readCall({ calls: conversation.finished(messages), state }, call);
  const caseId = holdoutKey(conversation.threadId);
  // A call that was just advised already follows its lessons.
  const last = conversation.advised;
  const known = last?.call.name === call.name && sameArguments(last.call.arguments, call.arguments) ? last.lessons : [];
  const question = () => ({ kind: conversation.agent.name, facts, proposed, tools: called, caseId, known });
  const advice = (await askCheck(link, question, Promise.resolve(false)))?.advice;
  if (!advice?.lessons.length) return { call, lessons: [], text: "" };
  // The call that follows then counts as following these lessons, and not as new evidence for them.
  conversation.inPrompt = distinct([...conversation.inPrompt, ...advice.lessons]);
  const advised = callOf(advice.action);
  conversation.advised = advised ? { call: structuredClone(advised), lessons: distinct(advice.lessons) } : undefined;
  return { call: advised, lessons: advice.lessons, text: advice.text };
}
