import type { Interrupt } from "@overrule/core";
import { argumentsIn } from "@overrule/core";
import type { Message, RunRequest } from "./request.ts";

/** The fields of AG-UI's events that are read here. */
export interface StreamEvent {
  type: string;
  runId?: string;
  input?: RunRequest;
  toolCallId?: string;
  toolCallName?: string;
  parentMessageId?: string;
  messageId?: string;
  rawEvent?: unknown;
  delta?: unknown;
  content?: unknown;
  messages?: readonly Message[];
  name?: string;
  value?: unknown;
  outcome?: { type: string; interrupts?: readonly Interrupt[] };
}

/** Called without `args` if the call ended and its arguments are not a JSON object. */
export type OnArguments = (args?: Record<string, unknown>) => void;

export type OnStart = (id: string, name: string, messageId?: string) => OnArguments | undefined;

const MAX_ARGUMENTS_LENGTH = 1_000_000;

/**
 * Puts one run's streamed calls together. `onStart` says what to do with a call's arguments, if anything. A raw stream
 * needs `withChunks` too.
 *
 * A call is whole when its arguments parse, not at TOOL_CALL_END: where chunks of two calls alternate, the AG-UI
 * client ends each call at every switch, and starts it again. For the same reason, a second start under one id is a
 * new call only after the first one's result, with another name, or once it brings arguments of its own.
 */
export function createCallAssembler(onStart: OnStart) {
  /** `text` is gone once the call is whole. `restart` is a start that came after that. */
  const open = new Map<string, { name: string; text?: string; onArguments?: OnArguments; restart?: StreamEvent }>();

  function settle(id: string, ended?: boolean) {
    const call = open.get(id);
    const text = call?.text?.trim();
    if (!call || text === undefined) return;
    // `{}` may be a placeholder before the real arguments, so it counts only once the call has
    // ended.
    const args = (ended || (text.endsWith("}") && text !== "{}")) && argumentsIn(text);
    if (!args && !ended) return;
    call.text = undefined;
    call.onArguments?.(args || undefined);
  }

  return function read(event: StreamEvent) {
    const { type, toolCallId: id, toolCallName, delta } = event;
    if (type === "RUN_FINISHED") for (const waiting of open.keys()) settle(waiting, true);
    if (id === undefined) return;

    let call = open.get(id);
    if (type === "TOOL_CALL_RESULT" || (toolCallName && call?.name !== toolCallName)) {
      settle(id, true);
      open.delete(id);
      call = undefined;
    }
    if (toolCallName && call && call.text === undefined) call.restart = event;
    const hasArguments = typeof delta === "string" && delta.trim() !== "";
    const start = call ? (hasArguments ? call.restart : undefined) : event;
    if (start?.toolCallName) {
      call = {
        name: start.toolCallName,
        text: "",
        onArguments: onStart(id, start.toolCallName, start.parentMessageId),
      };
      open.set(id, call);
    }
    if (call?.text !== undefined && typeof delta === "string" && call.text.length < MAX_ARGUMENTS_LENGTH)
      call.text += delta;
    if (type === "TOOL_CALL_END") settle(id);
  };
}
