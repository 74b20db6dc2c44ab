import type { Client } from "@overrule/client";
import { asObject, type CallAdvice, isActing, type KindSpec } from "@overrule/core";
import { type CallReading, latestRequest } from "@overrule/events";
import type { Conversation } from "./conversation.ts";
import { readingOf } from "./traces.ts";

export interface CheckedConversation extends Pick<CallAdvice, "lessons" | "text"> {
  id: Conversation["id"];
  /**
   * The call that the active lessons advise instead of the last one. Null if they refuse it, or if
   * there was no call.
   */
  call: ReturnType<CallReading["callOf"]>;
}

/** The call that a conversation ends in. Of several in its last message, the last one that acts. */
export function lastCall({ messages, calls }: Conversation, agent: KindSpec) {
  const isSaid = (message: unknown) => !!asObject(message)?.content || asObject(message)?.role === "tool";
  const end = Math.max(messages.findLastIndex(isSaid), calls.at(-1)?.message ?? -1);
  const last = calls.filter(({ message }) => message === end);
  return last.findLast(({ name }) => isActing(agent, name)) ?? last.at(-1);
}

async function notesFor(client: Client, agent: KindSpec, { messages, actor }: Conversation) {
  const request = asObject(messages.at(-1))?.role === "user" ? latestRequest(messages) : undefined;
  if (!request) return { lessons: [], text: "" };
  const question = { kind: agent.name, request, person: actor ?? undefined, waitForModel: true };
  const { lessons, leftOut, text } = await client("POST /v1/recall", question);
  return { lessons: lessons.filter(({ id }) => !leftOut.some((absent) => absent.id === id)), text };
}

/**
 * Checks a conversation's last call against the agent's active lessons, as of the conversation's
 * time. Where it ends in a person's message, it recalls the notes for that.
 */
export async function checkConversation(
  client: Client,
  agent: KindSpec,
  conversation: Conversation,
): Promise<CheckedConversation> {
  const { id, at } = conversation;
  const call = lastCall(conversation, agent);
  if (!call) return { id, call: null, ...(await notesFor(client, agent, conversation)) };
  const { facts, proposed, called, callOf } = readingOf(conversation, call);
  const { advice } = await client("POST /v1/check", { kind: agent.name, facts, proposed, tools: called, at });
  if (!advice) throw new Error("The server gave no advice for an agent. Upgrade Overrule there.");
  return { id, call: callOf(advice.action), lessons: advice.lessons, text: advice.text };
}
