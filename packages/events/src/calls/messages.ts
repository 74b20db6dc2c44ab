import { isObject, type JsonObject } from "./results.ts";
import type { PastCall, RunSoFar } from "./run.ts";

export interface MessageCall extends PastCall {
  id: string;
  /** The index of the message that made it, and of the one that holds its result. */
  message: number;
  answeredAt?: number;
  /** As a conversations file has it. */
  review?: unknown;
}

function callsOf(message: JsonObject): unknown[] {
  const calls = message.tool_calls ?? message.toolCalls ?? message.function_call ?? [];
  return Array.isArray(calls) ? calls : [calls];
}

/**
 * The tool calls in messages of the OpenAI chat format or AG-UI's, with their results. Models reuse call ids, so a
 * result goes to the newest message that has an unanswered call with its id, and there to the first such call.
 */
export function callsInMessages(messages: readonly unknown[]) {
  const calls: MessageCall[] = [];
  const unanswered = new Map<string, MessageCall[]>();
  for (const [index, message] of messages.entries()) {
    if (!isObject(message)) continue;
    if (message.role === "tool" || message.role === "function") {
      const waiting = unanswered.get(String(message.tool_call_id ?? message.toolCallId ?? "")) ?? [];
      const call = waiting.shift();
      const failed = !!message.error || message.status === "error" || message.is_error === true;
      if (call) Object.assign(call, { result: message.content, failed, answeredAt: index });
      continue;
    }
    for (const given of callsOf(message).filter(isObject)) {
      const { name, arguments: args, args: langChainArgs } = isObject(given.function) ? given.function : given;
      const id = String(given.id ?? "");
      const call = { id, name: typeof name === "string" ? name : "", arguments: args ?? langChainArgs, message: index };
      calls.push(
        given.review === undefined || given.review === null ? call : Object.assign(call, { review: given.review }),
      );
      const waiting = unanswered.get(id);
      if (waiting?.[0]?.message === index) waiting.push(call);
      else unanswered.set(id, [call]);
    }
  }
  return calls;
}

/** What the agent had seen when it made `call`: the results that came before its message. Without one, all results. */
export const runBefore = (calls: readonly MessageCall[], call?: MessageCall): RunSoFar => ({
  calls: calls.filter(({ answeredAt = Infinity }) => answeredAt < (call?.message ?? Infinity)),
});
