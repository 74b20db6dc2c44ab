import type { Interrupt } from "../kind/define.ts";
import { asObject, parsed } from "./json.ts";
import type { Message, RunRequest } from "./request.ts";

/** The fields of AG-UI's events that are read here. */
export interface StreamEvent {
  type: string;
  runId?: string;
  input?: RunRequest;
  toolCallId?: string;
  toolCallName?: string;
  delta?: unknown;
  content?: unknown;
  messages?: readonly Message[];
  name?: string;
  value?: unknown;
  outcome?: { type: string; interrupts?: readonly Interrupt[] };
}

export type OnArguments = (args: Record<string, unknown>) => void;

const LONGEST_ARGUMENTS = 1_000_000;

/**
 * Puts one run's streamed calls together. `onStart` says what to do with a call's arguments, if anything.
 *
 * A call is whole when its arguments parse, not at TOOL_CALL_END: where chunks of two calls alternate, the AG-UI
 * client ends each call at every switch, and starts it again.
 */
export function createCallAssembler(onStart: (id: string, name: string) => OnArguments | undefined) {
  const open = new Map<string, { text: string; onArguments?: OnArguments }>();
  let chunked: string | undefined;
  let unsettled = false;

  function settle(id: string | undefined, ifEmpty = "") {
    const call = open.get(id as string);
    const text = call?.text.trimEnd() || ifEmpty;
    const args = text.endsWith("}") && asObject(parsed(text));
    if (!args) return;
    open.set(id as string, { text: "" });
    call?.onArguments?.(args);
  }

  return function read({ type, toolCallId, toolCallName, delta }: StreamEvent) {
    const isChunk = type === "TOOL_CALL_CHUNK";
    const id = toolCallId ?? (isChunk ? chunked : undefined);
    // A chunk may leave out its id, and no event ends it.
    if (unsettled && !(isChunk && id === chunked)) settle(chunked);
    unsettled = isChunk;
    if (isChunk) chunked = id;
    if (type === "RUN_FINISHED") for (const waiting of open.keys()) settle(waiting, "{}");
    if (id === undefined) return;

    if (toolCallName && !open.has(id)) open.set(id, { text: "", onArguments: onStart(id, toolCallName) });
    const call = open.get(id);
    if (call?.onArguments && typeof delta === "string" && call.text.length < LONGEST_ARGUMENTS) call.text += delta;
    if (type === "TOOL_CALL_END") settle(id);
  };
}
