import { type BaseEvent, EventType, type Message, type RunAgentInput } from "@ag-ui/client";
import { argumentsIn, type CheckResult } from "@overrule/core";
import { callsIn, STOPPED, type StreamEvent } from "@overrule/events";
import { isResumedCall, sameArguments } from "./earlier-calls.ts";
import type { RunChecks } from "./run-checks.ts";
import { rewriteCalls } from "./thread.ts";
import { stopIn } from "./with-check.ts";

/** A call that a gate may stop. */
interface Held {
  id: string;
  name: string;
  text: string;
  /** Its arguments parse. They are what is checked, so nothing is added to them afterwards. */
  whole?: boolean;
  /** The message that a snapshot has it in. */
  messageId?: string;
  checking?: ReturnType<RunChecks["call"]>;
  /** The agent's own result for it. */
  result?: { content: unknown };
  /** What became of it. A diverted call reaches the page under another name. */
  fate?: "passed" | "diverted";
}

interface Options {
  input: RunAgentInput;
  checks: Pick<RunChecks, "call" | "tooLate">;
  /** Whether a gate may stop a tool's calls. Undefined where there is no gate. */
  gates: Promise<((tool: string) => boolean) | undefined>;
  /** Whether a tool does nothing but ask a person, so that a stopped call may reach it. */
  asksAPerson(tool: string): boolean;
}

type Events = BaseEvent[] | Promise<BaseEvent[]>;

/**
 * Keeps the calls that a gate stops from the page's handlers. From the start of such a call until its fate is known,
 * every event waits, so that their order holds. Where there is no gate, none waits.
 */
export function createGate({ input, checks, gates, asksAPerson }: Options) {
  const calls: Held[] = [];
  /** Models reuse call ids, so an event is about the newest call with its id. */
  const newest = new Map<string | undefined, Held | undefined>();
  /** Which call each of the snapshots' calls is. */
  const inSnapshots = new WeakMap<object, Held>();
  const waiting: { event: BaseEvent; call?: Held }[] = [];
  const inBrowser = (name: string) => input.tools?.some((tool) => tool.name === name);
  /** The ids under which the agent has carried out a call that a person had just answered. Each serves once. */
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
    return call as Held | undefined;
  }

  function readSnapshot(messages: NonNullable<StreamEvent["messages"]>) {
    const lastWord = messages.findLastIndex(({ role }) => role === "user");
    const earlier = new Map(input.messages.map((message) => [message.id, callsIn([message])]));
    const earlierIds = new Set(callsIn(input.messages).map(({ id }) => id));
    const matched = new Set<Held>();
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
        // The agent may be announcing again a call that the request holds.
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
      // The wrapper loads the case anew, so it may stop a call that was let through here.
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

  /** Gives the result that a stopped call lacks, if any. Leaves `fate` unset where it takes more events to tell. */
  async function decide(call: Held, end: StreamEvent | undefined): Promise<BaseEvent[]> {
    const { id, name, result } = call;
    if (!call.whole && !result && !end) return [];
    call.whole = true;
    if (!call.checking && !carriedOut.has(id) && !inBrowser(name) && isResumedCall(input, id, name, call.text)) {
      // Only its result shows that this is the call that the person answered, and not a new one like it.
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
    read(event);
    if (undecided().length === 0) return waiting.splice(0).map(released);
    const ends = event.type === EventType.RUN_FINISHED || event.type === EventType.RUN_ERROR;
    return advance(ends ? (event as StreamEvent) : undefined);
  }

  return {
    /** The events that may go on now. Wait for them before giving the next. */
    pass,
    /** What still waits when the events break off. */
    flush: () => advance({ type: "" }),
  };
}
