import { argumentsIn, asObject } from "@overrule/core";
import type { ModelParams } from "../ai-sdk/protocol.ts";
import type { ModelStep } from "../ai-sdk/step.ts";
import type { AgentCallOptions, Conversation } from "../calls/conversation.ts";
import { beginAgentStep } from "../calls/model-step.ts";
import type { Invocation } from "../calls/run-tool.ts";
import { runnerOf } from "../calls/wrap-tools.ts";
import type { Link } from "../link.ts";
import { fromMastra, stepCalls, stepMessages } from "./messages.ts";
import { withGate } from "./model.ts";

export interface MastraOptions extends AgentCallOptions {
  /** The same object as `wrapTools` is given, so that each call is stored once. */
  request: object;
  /** The conversation's id, by which an answer finds its call. */
  threadId: string;
}

/** An entry of a Mastra agent's `inputProcessors`. */
export interface MastraProcessor {
  readonly id: "overrule";
  processInputStep<Message, Model extends object>(step: {
    messages: readonly unknown[];
    systemMessages: Message[];
    model: Model;
    tools?: Record<string, unknown>;
  }): Promise<{ systemMessages: (Message | { role: "system"; content: string })[]; model: Model }>;
}

/** Mastra adds this tool for its own bookkeeping. It is not one of the agent's decisions. */
const MEMORY_TOOL = "updateWorkingMemory";

/**
 * Gives each model call its lessons, and stores the answers of people that its messages hold. It also gates the calls
 * that no wrapped handler will see: those of the client's tools, and of tools that were added later, as by `toolsets`.
 */
export function createMastraProcessor(linkOf: () => Link, conversation: Conversation): MastraProcessor {
  const runner = runnerOf(linkOf, conversation);
  return {
    id: "overrule",
    async processInputStep({ messages, systemMessages, model, tools = {} }) {
      const prompt = fromMastra(messages);
      stepMessages.set(conversation, prompt);
      const step = await beginAgentStep(linkOf(), conversation, { prompt } as unknown as ModelParams);
      const toolOf = (name: string) => asObject(tools[name]) ?? {};
      const isLeftAlone = (name: string) =>
        name === MEMORY_TOOL || (conversation.wrapped.has(name) && !!toolOf(name).execute);
      const made: Invocation[] = [];
      stepCalls.set(conversation, made);

      const stop: ModelStep["stop"] = async (part) => {
        const { toolName: name, toolCallId: id } = part;
        const invocation = { name, id, input: argumentsIn(part.input), messages: prompt };
        if (isLeftAlone(name)) return void (name !== MEMORY_TOOL && made.push(invocation));
        const notice = await step.stop(part);
        if (!notice && !toolOf(name).execute && conversation.wrapped.has(name)) await runner.waits(invocation);
        return notice;
      };
      const isGated = async (name: string) => !isLeftAlone(name) && step.isGated(name);
      return {
        systemMessages: step.lessons ? [...systemMessages, { role: "system", content: step.lessons }] : systemMessages,
        model: withGate(model, { ...step, lessons: "", retrier: undefined, isGated, stop }),
      };
    },
  };
}
