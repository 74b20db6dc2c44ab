import type { Message } from "@ag-ui/client";
import { asObject, parsed } from "@overrule/core";

/** The result of a call that was sent back. It has the shape of a stop, so that the call counts as not made. */
export const objectionResult = (text: string) => ({ outcome: "stopped" as const, objections: [], text, retry: true });

const isObjection = ({ role, content }: Message) =>
  role === "tool" && `${content}`.endsWith('"retry":true}') && asObject(parsed(content))?.outcome === "stopped";

/**
 * Messages without the browser's calls that were sent back, or their objections. An agent that keeps its own thread
 * echoes both, and the page would run any call that it finds unanswered. `stands` are calls that were made after all.
 */
export function withoutFirstAttempts(
  messages: readonly Message[],
  inBrowser: (tool: string) => boolean,
  stands: (callId: string) => boolean,
) {
  const kept = [...messages];
  for (const objection of messages.filter(isObjection)) {
    const id = objection.role === "tool" ? objection.toolCallId : "";
    const at = kept.indexOf(objection);
    const owner = kept.findLastIndex(
      (message, index) =>
        index < at && message.role === "assistant" && message.toolCalls?.some((call) => call.id === id),
    );
    const message = kept[owner];
    if (message?.role !== "assistant") continue;
    if (!message.toolCalls?.some((call) => call.id === id && inBrowser(call.function.name))) continue;
    kept.splice(at, 1);
    if (stands(id)) continue;
    const toolCalls = message.toolCalls.filter((call) => call.id !== id);
    kept.splice(owner, 1, ...(toolCalls.length > 0 || message.content ? [{ ...message, toolCalls }] : []));
  }
  return kept;
}
