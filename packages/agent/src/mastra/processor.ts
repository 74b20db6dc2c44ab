import type { ModelParams } from "../ai-sdk/protocol.ts";
import type { AgentCallOptions, Conversation } from "../calls/conversation.ts";
import { beginAgentStep } from "../calls/model-step.ts";
import type { Link } from "../link.ts";
import { fromMastra } from "./messages.ts";

export interface MastraOptions extends AgentCallOptions {
  /** The same object as `wrapTools` is given, so that each call is stored once. */
  request: object;
  /** The conversation's id, by which an answer finds its call. */
  threadId: string;
}

/** An entry of a Mastra agent's `inputProcessors`. */
export interface MastraProcessor {
  readonly id: "overrule";
  processInputStep<Message>(step: {
    messages: readonly unknown[];
    systemMessages: Message[];
  }): Promise<{ systemMessages: (Message | { role: "system"; content: string })[] } | undefined>;
}

const stepMessages = new WeakMap<Conversation, readonly unknown[]>();

/** What the model read at its newest step in this request. Undefined if it has had none, as in a run just resumed. */
export const messagesOfStep = (conversation: Conversation) => stepMessages.get(conversation);

/** Gives each model call its lessons, and stores the answers of people that its messages hold. */
export function createMastraProcessor(linkOf: () => Link, conversation: Conversation): MastraProcessor {
  return {
    id: "overrule",
    async processInputStep({ messages, systemMessages }) {
      const prompt = fromMastra(messages);
      stepMessages.set(conversation, prompt);
      const { lessons } = await beginAgentStep(linkOf(), conversation, { prompt } as unknown as ModelParams);
      return lessons ? { systemMessages: [...systemMessages, { role: "system", content: lessons }] } : undefined;
    },
  };
}
