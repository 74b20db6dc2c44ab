import { asObject } from "@overrule/core";

const STATES: Record<string, string> = { result: "output-available", call: "input-available" };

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
      const approval = isApproved ? { approved: true } : call.approval;
      return { type: "dynamic-tool", toolCallId, toolName, input, output, state, approval };
    });
    return { role, parts };
  });
}
