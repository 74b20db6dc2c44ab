import { objectsIn } from "@overrule/core";
import { isObject, type JsonObject } from "../calls/results.ts";

type ChatCall = { id: unknown; name: unknown; arguments: unknown; review?: unknown };

/** As a call's `review`, it says that no person decided. */
const DENIED_BY_POLICY = { status: "cancelled" };

/** AG-UI's client appends a call's arguments to those of an earlier call with the same id. */
function splitMergedCalls(call: unknown) {
  if (!isObject(call)) return [];
  const given = call.function;
  if (!isObject(given) || typeof given.arguments !== "string" || !/}\s*{/.test(given.arguments)) return [call];
  const each = objectsIn(given.arguments);
  return each.every(isObject) ? each.map((args) => ({ ...call, function: { ...given, arguments: args } })) : [call];
}

/**
 * Messages of AG-UI, OpenAI, LangChain or the AI SDK (for the model or for the UI), as `callsInMessages` reads them.
 * The AI SDK's answer to an approval request becomes its call's `review`.
 */
export function asChatMessages(messages: readonly unknown[]) {
  const chat: JsonObject[] = [];
  const newest = new Map<unknown, ChatCall>();
  const byApproval = new Map<unknown, ChatCall | undefined>();
  let parallel: ChatCall[] | undefined;

  function addCall(id: unknown, name: unknown, input: unknown) {
    const call: ChatCall = { id, name, arguments: input };
    newest.set(id, call);
    // Parallel calls stay in one message, so that their results are matched in order if they share an id.
    if (parallel && chat.at(-1)?.toolCalls === parallel) parallel.push(call);
    else {
      parallel = [call];
      chat.push({ role: "assistant", toolCalls: parallel });
    }
    return call;
  }
  const addResult = (toolCallId: unknown, content: unknown, error: boolean) =>
    chat.push({ role: "tool", toolCallId, content, error });

  /** The calls that the host's own policy approved or denied, as the AI SDK's `toolApproval` can. */
  const automatic = new Set<ChatCall | undefined>();

  function answer(call: ChatCall | undefined, { approved, reason, isAutomatic }: JsonObject) {
    if (!call || typeof approved !== "boolean") return;
    if (!isAutomatic && !automatic.has(call)) call.review ??= { approved, reason };
    else if (!approved) call.review = DENIED_BY_POLICY;
  }

  function readPart(part: JsonObject) {
    const { type, toolCallId: id, output } = part;
    if (type === "tool-call") addCall(id, part.toolName, part.input);
    else if (type === "tool-approval-request") {
      byApproval.set(part.approvalId, newest.get(id));
      if (part.isAutomatic) automatic.add(newest.get(id));
    } else if (type === "tool-approval-response") answer(byApproval.get(part.approvalId), part);
    else if (type === "tool-result" && isObject(output)) {
      if (output.type === "execution-denied") answer(newest.get(id), { approved: false, reason: output.reason });
      addResult(id, output.value, /^(?:error-|execution-denied)/.test(`${output.type}`));
    } else if (typeof part.state === "string" && id !== undefined) {
      const call = addCall(id, part.toolName ?? `${type}`.slice("tool-".length), part.input);
      if (isObject(part.approval)) answer(call, part.approval);
      if (part.state.startsWith("output-")) addResult(id, output, part.state !== "output-available");
    }
  }

  for (const message of messages.filter(isObject)) {
    parallel = undefined;
    const role = message.role ?? (message.type === "human" ? "user" : message.type);
    const calls = message.toolCalls ?? message.tool_calls;
    const parts = message.parts ?? message.content;
    const isChat = role === "user" || (message.toolCallId ?? message.tool_call_id) !== undefined;
    if (Array.isArray(calls)) chat.push({ role, toolCalls: calls.flatMap(splitMergedCalls) });
    else if (!isChat && Array.isArray(parts)) parts.filter(isObject).forEach(readPart);
    else chat.push({ ...message, role });
  }
  return chat;
}
