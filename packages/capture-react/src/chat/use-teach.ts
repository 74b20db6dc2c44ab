import type { Agent, Kind } from "@overrule/core";
import { fingerprint } from "@overrule/language";
import { useContext, useSyncExternalStore } from "react";
import type { AgentSource } from "../approvals/frameworks.ts";
import { useCapturing } from "../hooks/use-capturing.ts";
import { AgentsContext, useRecorder } from "../provider.tsx";
import { instructionStoreOf, NO_INSTRUCTIONS } from "./instruction-store.ts";
import { replyContext } from "./reply-context.ts";

export interface TeachOptions {
  /** The agent or kind to teach, or its name. */
  agent: Agent | Kind | string;
  /** The id of the agent's message. */
  replyId: string;
  /** The conversation, as AG-UI or AI SDK messages. Defaults to that of the provider's agent that has the reply. */
  messages?: readonly unknown[];
  /** Defaults to that agent's too. */
  threadId?: string;
  /** What the person had asked for. Defaults to the last user message before the reply that is no correction. */
  request?: string;
  /** The host's id for the person that the conversation is about, so that they can be erased. */
  subject?: string;
  /** Names to redact, beyond those in the tools' results. */
  names?: string[];
}

const noSubscription = () => () => {};

/** `found` stands in for the provider's `agents`. */
export function useTeachIn(
  { agent, replyId, messages, threadId, request, subject, names }: TeachOptions,
  found?: AgentSource,
) {
  const store = instructionStoreOf(useRecorder());
  const isCapturing = useCapturing();
  const state = useSyncExternalStore(
    isCapturing ? store.subscribe : noSubscription,
    store.state,
    () => NO_INSTRUCTIONS,
  );
  const sources = (useContext(AgentsContext) as AgentSource | AgentSource[] | undefined) ?? found;
  const reply = fingerprint(replyId);

  function context() {
    const thread = [sources ?? []]
      .flat()
      .flatMap((source) => ("agents" in source ? Object.values(source.agents) : source))
      .find((each) => each.messages.some(({ id }) => id === replyId));
    const kind = typeof agent !== "string" && "facts" in agent ? agent : undefined;
    const read = replyContext(messages ?? thread?.messages ?? [], replyId, kind);
    return {
      ...read,
      ...(request !== undefined && { request, earlier: [] }),
      conversation: threadId ?? thread?.threadId,
    };
  }

  return {
    /** Whether the person is staff whose decisions are captured. */
    mayTeach: isCapturing && state.mayTeach,
    /** What they taught from this reply, oldest first, each with its status. */
    instructions: isCapturing ? state.instructions.filter((each) => each.reply === reply).reverse() : [],
    /** The request that would be stored with an instruction, unless it is a correction and `hasEarlierRequest`. */
    request: () => context().request,
    hasEarlierRequest: () => context().earlier.length > 0,
    /** Stores an instruction. It rejects if that fails, and is safe to repeat. */
    teach: (text: string) =>
      store.teach({
        ...context(),
        kind: typeof agent === "string" ? agent : agent.name,
        text,
        reply: replyId,
        subject,
        names,
      }),
  };
}

/** Teaches the agent on purpose from one of its replies, and follows what becomes of it. */
export const useTeach = (options: TeachOptions) => useTeachIn(options);
