import { isNamedAsLookup, parsed, type VersionRef } from "@overrule/core";
import { callsInMessages, type MessageCall } from "../calls/messages.ts";
import { argumentsOf, isObject } from "../calls/results.ts";
import type { ToolCall } from "../calls/run.ts";
import { STOPPED } from "../recall-note.ts";
import { asChatMessages } from "./chat-messages.ts";
import { withoutNote } from "./lessons-note.ts";
import { readReview } from "./read-review.ts";

export interface ThreadCall extends MessageCall {
  /** The lessons attached to its result. */
  told?: VersionRef[];
  /**
   * Whether it was made or answered since the last user message, or in the previous turn if that
   * message is the newest.
   */
  isRecent: boolean;
  /** Whether the agent has written since its result, which an earlier request must then have carried. */
  isRepliedTo?: boolean;
  /** Whether its result is a tool error or a gate's stop, and therefore not a person's answer. */
  isError: boolean;
}

/** Microsoft's Agent Framework asks through a tool of its own, whose arguments hold the call that waits. */
export function innerCall(call: ToolCall): ToolCall {
  if (!/approv/i.test(call.name)) return call;
  const args = argumentsOf(call.arguments);
  const request = parsed(args?.request) ?? args;
  if (!isObject(request) || typeof request.function_name !== "string") return call;
  return { name: request.function_name, arguments: request.function_arguments };
}

/** An answer is short. A longer result is not worth parsing to find out. */
const MAX_ANSWER_LENGTH = 20_000;

/** Whether the result says that a gate or a person kept the call from running. */
function didNotRun({ result, ...call }: MessageCall) {
  if (result === undefined || (typeof result === "string" && result.length > MAX_ANSWER_LENGTH)) return false;
  try {
    const review = readReview("", result, call, false);
    return review?.outcome === "rejected" || (review?.outcome === "edited" && review.call.name !== call.name);
  } catch {
    return false;
  }
}

/** A tool's result that says the handler did not run. Tools in other languages return the check as it came. */
export const isStop = (value: unknown) =>
  isObject(value) && value.outcome === "stopped" && Array.isArray(value.objections) && typeof value.text === "string";

const mayBeAStop = (result: unknown) => typeof result !== "string" || result.includes('"objections"');

/** The tool calls of a live thread, in any framework's messages. One that did not run counts as failed. */
export function callsInThread(messages: readonly unknown[]): ThreadCall[] {
  const chat = asChatMessages(messages);
  const end = chat.findLastIndex(({ role }) => role !== "user");
  const turn = chat.findLastIndex(({ role }, index) => role === "user" && index < end);
  const lastReply = chat.findLastIndex(({ role }) => role === "assistant");
  return callsInMessages(chat).map((given) => {
    const { result, lessons } = withoutNote(given.result);
    const isRenamed = given.name.startsWith(STOPPED);
    const name = isRenamed ? given.name.slice(STOPPED.length) : given.name;
    const call = { ...given, ...innerCall({ name, arguments: given.arguments }), result };
    const isError = isRenamed || !!call.failed || (mayBeAStop(result) && isStop(parsed(result)));
    const failed = isError || (!isNamedAsLookup(call.name) && didNotRun(call));
    const isRepliedTo = (call.answeredAt ?? Infinity) < lastReply;
    return { ...call, failed, isError, isRepliedTo, told: lessons, isRecent: (call.answeredAt ?? call.message) > turn };
  });
}

export const isFinished = ({ answeredAt }: Pick<MessageCall, "answeredAt">) => answeredAt !== undefined;

/**
 * The finished calls that came before one. It goes by their order, because CopilotKit puts the calls of several steps
 * in one message.
 */
export const finishedBefore = <Call extends MessageCall>(calls: readonly Call[], call?: Call) =>
  calls.slice(0, call ? calls.indexOf(call) : undefined).filter(isFinished);
