import { asObject } from "@overrule/core";
import type { Conversation } from "../calls/conversation.ts";
import type { Invocation } from "../calls/run-tool.ts";

/** What the model read at its newest step in this request. There is none yet in a run that was just resumed. */
export const stepMessages = new WeakMap<Conversation, readonly unknown[]>();

/** The calls of wrapped tools that the model made at that step, in order, until they start. */
export const stepCalls = new WeakMap<Conversation, Invocation[]>();

const STATES: Record<string, string> = { result: "output-available", call: "input-available" };

/** What Mastra writes as the reason where the person gave none. */
const NO_REASON = "Tool call was not approved by the user";

/**
 * Mastra's stored messages as the AI SDK's UI messages, which `callsInThread` reads. Only these say that a call was
 * declined: the model's prompt has the person's reason as an ordinary result. `approvedId` names a call that is running
 * with a person's approval, which Mastra notes only afterwards.
 */
export function fromMastra(messages: readonly unknown[], approvedId?: string) {
  return messages.map((message) => {
    const { role, content } = asObject(message) ?? {};
    const parts = ((asObject(content)?.parts ?? []) as unknown[]).map((part) => {
      const call = asObject(asObject(part)?.toolInvocation);
      if (!call) return part;
      const { toolCallId, toolName, args: input, result: output } = call;
      const state = call.isError ? "output-error" : (STATES[`${call.state}`] ?? call.state);
      const isApproved = toolCallId === approvedId && !`${state}`.startsWith("output-");
      const given = asObject(call.approval);
      const approval = isApproved ? { approved: true } : given?.reason === NO_REASON ? { approved: false } : given;
      return { type: "dynamic-tool", toolCallId, toolName, input, output, state, approval };
    });
    return { role, parts };
  });
}
