import { type BaseEvent, EventType, type Message, type RunAgentInput } from "@ag-ui/client";
import {
  asObject,
  type CheckResult,
  callsIn,
  type Kind,
  parsed,
  resumedIn,
  STOPPED,
  type StreamEvent,
} from "@overrule/core";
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
  checking?: ReturnType<RunChecks["call"]>;
  /** The agent's own result for it. */
  result?: { content: unknown };
  /** What became of it. A diverted call reaches the page under another name. */
  fate?: "passed" | "diverted";
}

interface Options {
  kind: Kind;
  input: RunAgentInput;
  checks: RunChecks;
  humanInTheLoop?: boolean;
}

type Events = BaseEvent[] | Promise<BaseEvent[]>;

/**
 * Keeps the calls that a gate stops from the page's handlers. From the start of such a call until its fate is known,
 * every event waits, so that their order holds. Where the kind has no gate, none waits.
 */
export function createGate({ kind, input, checks, humanInTheLoop }: Options) {
  const calls = new Map<string, Held>();
  const waiting: { event: BaseEvent; call?: Held }[] = [];
  const answered = new Set(input.messages.map((message) => message.role === "tool" && message.toolCallId));
  const earlier = new Set(callsIn(input.messages).map(({ id }) => id));
  const inBrowser = (name: string) => input.tools?.some((tool) => tool.name === name);
  /** The agent announces once more a call of its own that a person has just answered. */
  const isResumed = (id: string, name: string) =>
    resumedIn(input).length > 0 && earlier.has(id) && !answered.has(id) && !inBrowser(name);
  let gated: string[] | undefined;
  let chunked: string | undefined;
  const known = checks.enforcement.then(({ level, gatedTools }) => {
    // Where the gates are unknown, any tool may be gated. Of those, only the browser's can be stopped from here.
    const tools = gatedTools ?? input.tools?.map(({ name }) => name) ?? [];
    gated = level === "gate" ? [kind.tool ?? [], tools].flat() : [];
  });

  function hold(id: string, name: string, text = "") {
    if (gated?.includes(name) && !isResumed(id, name)) calls.set(id, { id, name, text, whole: text !== "" });
  }

  function readSnapshot(messages: NonNullable<StreamEvent["messages"]>) {
    const results = new Map(messages.map((message) => [message.toolCallId, message]));
    for (const { id, function: call } of callsIn(messages)) {
      if (!calls.has(id) && !earlier.has(id) && !results.has(id)) hold(id, call.name, call.arguments || "{}");
    }
    for (const call of calls.values()) {
      const result = results.get(call.id);
      if (result && !earlier.has(call.id)) call.result ??= { content: result.content };
    }
  }

  function read(event: BaseEvent) {
    const { type, toolCallId, toolCallName, delta, content, messages } = event as StreamEvent;
    if (type === EventType.TOOL_CALL_CHUNK) chunked = toolCallId ?? chunked;
    const id = type === EventType.TOOL_CALL_CHUNK ? chunked : toolCallId;
    // Some models number their calls anew at each step.
    if (id && toolCallName && calls.get(id)?.result && calls.get(id)?.fate) calls.delete(id);
    if (id && toolCallName && !calls.has(id)) hold(id, toolCallName);
    if (type === EventType.MESSAGES_SNAPSHOT) readSnapshot(messages ?? []);
    const call = calls.get(id as string);
    if (call && type === EventType.TOOL_CALL_RESULT) {
      call.result = { content };
      // The wrapper loads the case anew, so it may stop a call that was let through here.
      if (stopIn(content)) call.fate = undefined;
    } else if (call && typeof delta === "string") {
      if (call.whole) return waiting.push({ event: { ...event, delta: "" }, call });
      call.text += delta;
      call.whole = delta.trimEnd().endsWith("}") && asObject(parsed(call.text)) !== undefined;
    }
    waiting.push({ event, call });
  }

  /** Gives the result that a stopped call lacks, if any. Leaves `fate` unset where it takes more events to tell. */
  async function decide(call: Held, end: StreamEvent | undefined): Promise<BaseEvent[]> {
    const { id, name, result } = call;
    if (!call.whole && !result && !end) return [];
    call.whole = true;
    call.checking ??= checks.call({ id, name, args: parsed(call.text || "{}") });
    const checking = await call.checking;
    const byWrapper = stopIn(result?.content);
    let check: CheckResult | undefined = byWrapper ?? checking?.check;
    const asksAPerson = humanInTheLoop && name === kind.tool;
    let diverted = check?.outcome === "stopped" && !asksAPerson;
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
    const isDiverted = (id: string) => calls.get(id)?.fate === "diverted";
    if (event.toolCallName && call?.fate === "diverted") return { ...event, toolCallName: STOPPED + call.name };
    const outcome = event.outcome as { pendingToolCallIds?: string[] } | undefined;
    if (outcome?.pendingToolCallIds) {
      const pendingToolCallIds = outcome.pendingToolCallIds.filter((id) => !isDiverted(id));
      return { ...event, outcome: { ...outcome, pendingToolCallIds } };
    }
    if (event.type !== EventType.MESSAGES_SNAPSHOT) return event;
    const messages = rewriteCalls(event.messages as Message[], (id) => {
      const { name, text } = calls.get(id) ?? {};
      return name ? { name: isDiverted(id) ? STOPPED + name : name, arguments: text || "{}" } : {};
    });
    return { ...event, messages };
  }

  const undecided = () => [...calls.values()].filter(({ fate }) => !fate);

  async function advance(end?: StreamEvent) {
    const results = (await Promise.all(undecided().map((call) => decide(call, end)))).flat();
    if (undecided().length > 0) return [];
    const events = waiting.splice(0).map(released);
    const last = events.at(-1)?.type === end?.type ? events.splice(-1) : [];
    return [...events, ...results, ...last];
  }

  function pass(event: BaseEvent): Events {
    const mayHoldACall = event.toolCallName !== undefined || event.type === EventType.MESSAGES_SNAPSHOT;
    if (!gated && mayHoldACall) return known.then(() => pass(event));
    if (!gated?.length) return [event];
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
