import { type BaseEvent, EventType, type Message, type RunAgentInput } from "@ag-ui/client";
import { argumentsIn, type CheckResult } from "@overrule/core";
import { callsIn, STOPPED, type StreamEvent } from "@overrule/events";
import { isResumedCall, sameArguments } from "./earlier-calls.ts";
import type { Call, RunChecks } from "./run-checks.ts";
import { rewriteCalls } from "./thread.ts";
import { stopIn } from "./with-check.ts";

interface Checking {
  check: CheckResult | undefined;
  settle(check: CheckResult): Promise<void>;
}

/** A call that a gate may stop. */
interface GatedCall {
  id: string;
  name: string;
  text: string;
  /** Set once the arguments parse. They are what gets checked, so later deltas are dropped. */
  whole?: boolean;
  /** The id of the message that contains the call in a snapshot. */
  messageId?: string;
  checking?: Promise<Checking | undefined>;
  /** The agent's own result for it. */
  result?: { content: unknown };
  /** The gate's decision. A diverted call reaches the page under another name. */
  fate?: "passed" | "diverted";
}

interface Options {
  input: RunAgentInput;
  checks: Pick<RunChecks, "tooLate"> & { call(call: Call): Promise<Checking | undefined> };
  /** Whether a gate may stop a tool's calls. Undefined where there is no gate. */
  gates: Promise<((tool: string) => boolean) | undefined>;
  /** Whether a tool only asks a person, in which case a stopped call may still reach it. */
  asksAPerson(tool: string): boolean;
}

type Events = BaseEvent[] | Promise<BaseEvent[]>;

/**
 * Keeps the calls that a gate stops from reaching the page's handlers. From the start of a gated
 * call until it is decided, all events are buffered, to preserve their order. Without gates,
 * nothing is buffered.
 */
export function createGate({ input, checks, gates, asksAPerson }: Options) {
  const calls: GatedCall[] = [];
  /** Models reuse call ids, so an event is about the newest call with its id. */
  const newest = new Map<string | undefined, GatedCall | undefined>();
  /** Maps each tool call in a snapshot to its tracked call. */
  const inSnapshots = new WeakMap<object, GatedCall>();
  const waiting: { event: BaseEvent; call?: GatedCall }[] = [];
  const inBrowser = (name: string) => input.tools?.some((tool) => tool.name === name);
  /**
   * The ids of calls that the agent ran after a person answered them. Each id skips the check only
   * once.
   */
  const carriedOut = new Set<string>();
  /** Undefined until the gates are known, and null where there are none. */
  let isGated: ((tool: string) => boolean) | null | undefined;
  let chunked: string | undefined;
  let previous: BaseEvent | undefined;
  const known = gates.then((test) => {
    isGated = test ?? null;
  });

  function hold(id: string, name: string, text = "") {
    const call = isGated?.(name) ? { id, name, text, whole: text !== "" } : undefined;
    if (call) calls.push(call);
    newest.set(id, call);
    return call as GatedCall | undefined;
  }

  function readSnapshot(messages: NonNullable<StreamEvent["messages"]>) {
    const lastWord = messages.findLastIndex(({ role }) => role === "user");
    const earlier = new Map(input.messages.map((message) => [message.id, callsIn([message])]));
    const earlierIds = new Set(callsIn(input.messages).map(({ id }) => id));
    const matched = new Set<GatedCall>();
    for (const [index, message] of messages.entries()) {
      for (const given of message.toolCalls ?? []) {
        const {
          id,
          function: { name, arguments: text },
        } = given;
        if (!isGated?.(name)) continue;
        const isIt = (call: typeof given) => call.id === id && sameArguments(call.function.arguments, text);
        const wasInRequest = earlier.get(message.id as string)?.some(isIt) || (index < lastWord && earlierIds.has(id));
        const later = messages.slice(index + 1);
        const next = later.find((each) => each.toolCallId === id || each.toolCalls?.some((call) => call.id === id));
        const result =
          next?.toolCallId === id && !earlier.has(next.id as string) ? { content: next.content } : undefined;
        // The agent may be re-announcing a call that is already in the request.
        if (wasInRequest && (!result || index < lastWord)) continue;
        const candidates = calls.filter(
          (call) =>
            call.id === id && call.name === name && !matched.has(call) && (call.messageId ?? message.id) === message.id,
        );
        const known =
          candidates.find((call) => sameArguments(call.text, text)) ??
          (wasInRequest ? undefined : candidates.find((call) => !call.result && !call.messageId));
        const call = known ?? (next?.toolCallId === id ? undefined : hold(id, name, text || "{}"));
        if (!call) continue;
        matched.add(call);
        inSnapshots.set(given, call);
        call.messageId = message.id;
        call.result ??= result;
      }
    }
  }

  function read(event: BaseEvent) {
    const { type, toolCallId, toolCallName, delta, content, messages } = event as StreamEvent;
    const isChunk = type === EventType.TOOL_CALL_CHUNK;
    const continues = isChunk && previous?.type === type && (toolCallId ?? chunked) === chunked;
    previous = event;
    if (isChunk) chunked = toolCallId ?? chunked;
    const id = isChunk ? chunked : toolCallId;
    let call = newest.get(id);
    const restarts = call?.whole && (!isChunk || (!continues && typeof delta === "string" && delta.trim() !== ""));
    if (id && toolCallName && (call?.name !== toolCallName || call.result || restarts)) call = hold(id, toolCallName);
    if (type === EventType.MESSAGES_SNAPSHOT) readSnapshot(messages ?? []);
    if (call && type === EventType.TOOL_CALL_RESULT)
      call = calls.find((each) => each.id === id && each.name === call?.name && !each.result) ?? call;
    if (call && type === EventType.TOOL_CALL_RESULT) {
      call.result = { content };
      // The tool wrapper reloads the case, so it may stop a call that passed here.
      if (stopIn(content)) call.fate = undefined;
    } else if (call && typeof delta === "string") {
      if (call.whole) return waiting.push({ event: { ...event, delta: "" }, call });
      call.text += delta;
      // Some providers stream `{}` before the real arguments.
      call.whole = delta.trimEnd().endsWith("}") && call.text.trim() !== "{}" && argumentsIn(call.text) !== undefined;
    }
    if (call && type === EventType.TOOL_CALL_END && call.text.trim() === "{}") call.whole = true;
    waiting.push({ event, call });
  }

  /**
   * Decides a call, and returns a synthetic result if it was stopped and has none. Leaves `fate`
   * unset if more events are needed.
   */
  async function decide(call: GatedCall, end: StreamEvent | undefined): Promise<BaseEvent[]> {
    const { id, name, result } = call;
    if (!call.whole && !result && !end) return [];
    call.whole = true;
    if (!call.checking && !carriedOut.has(id) && !inBrowser(name) && isResumedCall(input, id, name, call.text)) {
      // Only a result shows that this is the call that the person answered, and not a new identical
      // one.
      if (!result && !end) return [];
      if (result && !stopIn(result.content)) {
        carriedOut.add(id);
        call.fate = "passed";
        return [];
      }
    }
    call.checking ??= checks.call({ id, name, args: argumentsIn(call.text) });
    const checking = await call.checking;
    const byWrapper = stopIn(result?.content);
    let check: CheckResult | undefined = byWrapper ?? checking?.check;
    let diverted = check?.outcome === "stopped" && !asksAPerson(name);
    const interrupted = end?.outcome?.interrupts?.some(({ toolCallId }) => toolCallId === id);
    if (check && diverted && !byWrapper) {
      if (!result && !end) return [];
      if (result) check = checks.tooLate(name, check);
      // The agent's own tool has run, or waits for a person.
      diverted = inBrowser(name) || (!result && !interrupted);
    }
    call.fate = diverted ? "diverted" : "passed";
    if (check) await checking?.settle(check);
    if (!diverted || result || interrupted) return [];
    const told = { toolCallId: id, messageId: crypto.randomUUID(), role: "tool", content: JSON.stringify(check) };
    return [{ type: EventType.TOOL_CALL_RESULT, ...told }];
  }

  function released({ event, call }: (typeof waiting)[number]): BaseEvent {
    const isDiverted = (id: string) => newest.get(id)?.fate === "diverted";
    if (event.toolCallName && call?.fate === "diverted") return { ...event, toolCallName: STOPPED + call.name };
    const outcome = event.outcome as { pendingToolCallIds?: string[] } | undefined;
    if (outcome?.pendingToolCallIds) {
      const pendingToolCallIds = outcome.pendingToolCallIds.filter((id) => !isDiverted(id));
      return { ...event, outcome: { ...outcome, pendingToolCallIds } };
    }
    if (event.type !== EventType.MESSAGES_SNAPSHOT) return event;
    const messages = rewriteCalls(event.messages as Message[], (given) => {
      const { name, text, fate } = inSnapshots.get(given) ?? {};
      return name ? { name: fate === "diverted" ? STOPPED + name : name, arguments: text || "{}" } : {};
    });
    return { ...event, messages };
  }

  const undecided = () => calls.filter(({ fate }) => !fate);

  async function advance(end?: StreamEvent) {
    const results = (await Promise.all(undecided().map((call) => decide(call, end)))).flat();
    if (undecided().length > 0) return [];
    const events = waiting.splice(0).map(released);
    const last = events.at(-1)?.type === end?.type ? events.splice(-1) : [];
    return [...events, ...results, ...last];
  }

  function pass(event: BaseEvent): Events {
    const mayHoldACall = event.toolCallName !== undefined || event.type === EventType.MESSAGES_SNAPSHOT;
    if (isGated === undefined && mayHoldACall) return known.then(() => pass(event));
    if (!isGated) return [event];
    // Most events are text, which is about no call.
    if (event.type === EventType.TEXT_MESSAGE_CONTENT && waiting.length === 0) {
      previous = event;
      return [event];
    }
    read(event);
    if (undecided().length === 0) return waiting.splice(0).map(released);
    const ends = event.type === EventType.RUN_FINISHED || event.type === EventType.RUN_ERROR;
    return advance(ends ? (event as StreamEvent) : undefined);
  }

  return {
    /** Returns the events that can be emitted now. Await them before passing the next event. */
    pass,
    /** Releases the buffered events when the stream ends early. */
    flush: () => advance({ type: "" }),
  };
}
