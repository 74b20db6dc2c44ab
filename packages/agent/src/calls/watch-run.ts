import { type BaseEvent, EventType, type RunAgentInput } from "@ag-ui/client";
import { asObject, type Interrupt, parsed } from "@overrule/core";
import {
  argumentsOf,
  callsInThread,
  createCallAssembler,
  innerCall,
  isFinished,
  LEGACY_INTERRUPT,
  questionsIn,
  type StreamEvent,
  type ThreadCall,
  type ToolCall,
  withChunks,
  withoutNote,
} from "@overrule/events";
import { fingerprint } from "@overrule/language";
import jsonPatch, { type Operation } from "fast-json-patch";
import { type Conversation, type OwnCall, sameArguments } from "./conversation.ts";

/** Tracks shared state with copy-on-write: it is cloned only when a patch follows a read. */
function createStateFollower(initial: unknown) {
  let state = initial;
  let isShared = true;
  return {
    now() {
      isShared = true;
      return state;
    },
    replace(snapshot: unknown) {
      [state, isShared] = [snapshot, true];
    },
    patch(delta: Operation[]) {
      if (isShared) [state, isShared] = [structuredClone(state ?? {}), false];
      state = jsonPatch.applyPatch(state, structuredClone(delta)).newDocument;
    },
  };
}

/** Reads one AG-UI run into the conversation. `inRequest` are the calls that its messages held. */
export function watchRun(conversation: Conversation, input: RunAgentInput, inRequest: readonly ThreadCall[]) {
  const state = createStateFollower(input.state);
  conversation.sharedState = state.now;
  const streamed: OwnCall[] = [];
  const legacy: Interrupt[] = [];
  const isOpen = (call: OwnCall) => call.answeredAt === undefined;
  /** The wrapper may finish a call before its result is streamed. */
  const resulted = new Set<OwnCall>();

  function begin(id: string, name: string) {
    const call = conversation.observe("events", { id, name });
    streamed.push(call);
    return call;
  }

  function takeArguments(call: OwnCall, args: unknown) {
    const inner = innerCall({ name: call.name, arguments: args });
    call.name = inner.name;
    conversation.takeArguments("events", call, inner.arguments);
    return call;
  }

  const readCalls = withChunks(
    createCallAssembler((id, name) => {
      const call = begin(id, name);
      return (args) => takeArguments(call, args ?? "unreadable");
    }),
  );

  const wasInRequest = (call: ToolCall & { id: string }) =>
    inRequest.findLast(
      ({ id, name, arguments: args }) => id === call.id && name === call.name && sameArguments(args, call.arguments),
    );

  function finish(call: OwnCall, content: unknown, failed: boolean) {
    resulted.add(call);
    const { result } = withoutNote(content);
    // Not trusted if the agent only echoes what the browser sent: the request's own copy of the result, or a person's
    // words.
    const isEcho = call.repeats ? !call.repeats.isApproved : wasInRequest(call)?.result === result;
    const inBrowser = input.tools?.some(({ name }) => name === call.name);
    conversation.finish(call, { result, failed, byServer: !isEcho && !inBrowser });
    if (isEcho && !call.seenBy.has("wrapper")) call.repeats ??= { ...call, isApproved: false };
  }

  function readResult({ toolCallId, content, error }: StreamEvent & { error?: unknown }) {
    const call = streamed.find((each) => each.id === toolCallId && !resulted.has(each));
    if (call) return finish(call, content, !!error);
    // A resumed run may give the result of a call that it does not announce again.
    const earlier = inRequest.findLast((each) => each.id === toolCallId && !isFinished(each));
    if (!earlier) return;
    const resumed = takeArguments(begin(earlier.id, earlier.name), earlier.arguments);
    resumed.repeats ??= { ...earlier, isApproved: false };
    finish(resumed, content, !!error);
  }

  /**
   * A snapshot repeats what browsers have sent, so its results are trusted only for calls that this run was seen to
   * make.
   */
  function readSnapshot(messages: readonly { role: string }[]) {
    const taken = new Set<OwnCall>();
    for (const given of callsInThread(messages.slice(messages.findLastIndex(({ role }) => role === "user") + 1))) {
      if (!argumentsOf(given.arguments)) continue;
      const known = streamed.find(
        (call) =>
          call.id === given.id &&
          !taken.has(call) &&
          (call.written === undefined || sameArguments(call.written, given.arguments)),
      );
      if (!known && wasInRequest(given)) continue;
      const call = known ?? takeArguments(begin(given.id, given.name), given.arguments);
      taken.add(call);
      if (!isFinished(given) || resulted.has(call) || call.written === undefined) continue;
      if (known) finish(call, given.result, given.isError);
      else conversation.finish(call, { result: given.result, failed: given.isError });
      resulted.add(call);
    }
  }

  /** Legacy interrupts have no ids of their own, and use `sharedId`. */
  function readInterrupts(interrupts: readonly Interrupt[], sharedId?: string) {
    for (const { interrupt, keys, call: repeated } of questionsIn(interrupts)) {
      const { toolCallId = interrupt.id } = interrupt;
      const isDescribed = typeof repeated?.name === "string" && !!asObject(repeated.args);
      // LangChain names a call only by its arguments.
      const isIt = (call: ToolCall & { id: string }) =>
        call.id === toolCallId ||
        (isDescribed && call.name === repeated.name && sameArguments(call.arguments, repeated.args));
      let call = streamed.find((each) => !each.asked && (isOpen(each) || each.failed) && isIt(each));
      // An agent that asks about one call at a time made this one in an earlier run.
      const earlier = inRequest.findLast((each) => !isFinished(each) && isIt(each));
      if (!call && earlier) call = takeArguments(begin(earlier.id, earlier.name), earlier.arguments);
      if (!call && isDescribed)
        call = takeArguments(begin(sharedId ?? toolCallId, String(repeated.name)), repeated.args);
      const [first, ...others] = keys.map(fingerprint);
      if (call) call.asked = { id: interrupt.id, interrupt: first, interruptAliases: others };
    }
  }

  return {
    /** The calls that the events have shown so far. */
    streamed,

    read(given: BaseEvent) {
      const event = given as BaseEvent & StreamEvent;
      readCalls(event);
      if (event.type === EventType.TOOL_CALL_RESULT) readResult(event);
      else if (event.type === EventType.STATE_SNAPSHOT) state.replace(event.snapshot);
      else if (event.type === EventType.STATE_DELTA) state.patch(event.delta as Operation[]);
      else if (event.type === EventType.MESSAGES_SNAPSHOT) readSnapshot(event.messages ?? []);
      else if (event.type === EventType.CUSTOM && event.name === LEGACY_INTERRUPT) {
        const id = String(asObject(event.rawEvent)?.id ?? event.name);
        legacy.push({ id, reason: event.name, metadata: parsed(event.value) });
      } else if (event.type === EventType.RUN_FINISHED) {
        if (event.outcome?.interrupts?.length) readInterrupts(event.outcome.interrupts);
        else readInterrupts(legacy, LEGACY_INTERRUPT);
      }
    },

    /** The call that the gate holds. The gate has its arguments a little before they are read here. */
    held(id: string, name: string, args: unknown) {
      const isIt = (call: OwnCall) =>
        call.id === id && (call.written === undefined || sameArguments(call.written, args));
      const call = streamed.findLast(isIt) ?? streamed.findLast((each) => each.id === id) ?? begin(id, name);
      return call.written === undefined ? takeArguments(call, args ?? "unreadable") : call;
    },
  };
}
