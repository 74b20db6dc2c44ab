import { AbstractAgent, type BaseEvent, EventType, type Message, type RunAgentInput } from "@ag-ui/client";
import { asObject, isNamedAsLookup } from "@overrule/core";
import { callsIn, createCallAssembler, type StreamEvent, withChunks } from "@overrule/events";
import { finalize, from, lastValueFrom, map, type Observable, Subject, takeUntil } from "rxjs";
import { inOrder } from "../pipeline.ts";
import type { Call } from "../run-checks.ts";
import { objectionResult, withoutFirstAttempts } from "./objection-result.ts";
import { type Retrier, sendBack } from "./retry.ts";

interface Run {
  next: AbstractAgent;
  /** The request as the agent gets it. */
  input: RunAgentInput;
  /** Turns one of the agent's events into those that go on. It never gets those of a discarded attempt. */
  read(event: BaseEvent): BaseEvent[];
  retrier: Retrier | undefined;
}

/** Plays recorded events, so that AG-UI's own client builds the messages and the state that they lead to. */
class Recording extends AbstractAgent {
  events: readonly BaseEvent[] = [];
  run = () => from(this.events);
}

/** A run's calls. Those that are `waiting` have no result, and `hasActed` says that one with side effects has. */
function callsOf(events: readonly BaseEvent[]) {
  const calls: (Call & { isDone?: boolean })[] = [];
  const read = withChunks(
    createCallAssembler((id, name) => {
      const call: Call = { id, name, args: undefined };
      calls.push(call);
      return (args) => Object.assign(call, { args });
    }),
  );
  for (const event of events) {
    read(event as StreamEvent);
    const done = event.type === EventType.TOOL_CALL_RESULT && calls.find((c) => c.id === event.toolCallId && !c.isDone);
    if (done) done.isDone = true;
  }
  const waiting = calls.filter(({ isDone }) => !isDone);
  return { calls, waiting, hasActed: calls.some(({ isDone, name }) => isDone && !isNamedAsLookup(name)) };
}

/** The events without any trace of these calls. */
function withoutCalls(events: readonly BaseEvent[], calls: readonly Call[]) {
  const ids = new Set<unknown>(calls.map(({ id }) => id));
  let chunked: unknown;
  return events.flatMap((event) => {
    if (event.type === EventType.TOOL_CALL_CHUNK) chunked = event.toolCallId ?? chunked;
    if (event.type === EventType.MESSAGES_SNAPSHOT)
      return callsIn(event.messages as Message[]).some(({ id }) => ids.has(id)) ? [] : event;
    return ids.has(event.type === EventType.TOOL_CALL_CHUNK ? chunked : event.toolCallId) ? [] : event;
  });
}

const endsWell = (event: BaseEvent | undefined) =>
  event?.type === EventType.RUN_FINISHED && !(event as StreamEvent).outcome?.interrupts?.length;

/** The request that continues a run with the objections as its calls' results. It resumes nothing a second time. */
async function continuation(input: RunAgentInput, events: BaseEvent[], results: { call: Call; text: string }[]) {
  const { threadId, messages: initialMessages, state: initialState } = input;
  const recording = Object.assign(new Recording({ threadId, initialMessages, initialState }), { events });
  await recording.runAgent({ runId: input.runId });
  const known = new Set(input.messages.map(({ id }) => id));
  const turn = recording.messages.slice(recording.messages.findLastIndex(({ role }) => role === "user") + 1);
  const objections = results.map(({ call, text }): Message => {
    return {
      id: crypto.randomUUID(),
      role: "tool",
      toolCallId: call.id,
      content: JSON.stringify(objectionResult(text)),
    };
  });
  const { command: _, ...forwardedProps } = asObject(input.forwardedProps) ?? {};
  const messages = [...input.messages, ...turn.filter(({ id }) => !known.has(id)), ...objections];
  return { ...input, runId: crypto.randomUUID(), messages, state: recording.state, forwardedProps, resume: undefined };
}

/**
 * Runs an agent, and runs it once more if a lesson objects to a call that it leaves to the browser. From that call on,
 * events are held until the run ends, and the page sees only the attempt that counts.
 */
export function runWithRetry({ next, input, read, retrier }: Run): Observable<BaseEvent> {
  const inBrowser = (tool: string) => !!input.tools?.some(({ name }) => name === tool);
  const inRequest = new Set(callsIn(input.messages).map(({ id }) => id));
  const cancelled = new Subject<void>();
  const first: BaseEvent[] = [];
  const held: BaseEvent[] = [];
  /** The calls that the page has been shown, which cannot be taken back. */
  const shown = new Set<unknown>();
  let isSettled = false;

  function show(event: BaseEvent, stands = (id: string) => inRequest.has(id)) {
    if (event.type !== EventType.MESSAGES_SNAPSHOT) return read(event);
    return read({ ...event, messages: withoutFirstAttempts(event.messages as Message[], inBrowser, stands) });
  }

  async function runAgain(results: { call: Call; text: string }[]) {
    const events: BaseEvent[] = [];
    try {
      const run = next.run(await continuation(input, first, results)).pipe(takeUntil(cancelled));
      await lastValueFrom(run.pipe(map((event) => events.push(event))), { defaultValue: 0 });
      if (events.at(-1)?.type === EventType.RUN_ERROR) retrier?.onFailure(new Error(String(events.at(-1)?.message)));
    } catch (error) {
      retrier?.onFailure(error);
    }
    return events;
  }

  async function settle(retrier: Retrier) {
    const { waiting, hasActed } = callsOf(first);
    // After a side effect, an agent that starts afresh might repeat it.
    if (hasActed || waiting.some(({ id, name }) => shown.has(id) || !inBrowser(name))) return held;
    const sent = await sendBack(retrier, waiting);
    if (!sent || isSettled) return held;
    const events = await runAgain(sent.results);
    const second = callsOf(events);
    const isAccepted = events.at(-1)?.type === EventType.RUN_FINISHED && (await sent.accepts(second.calls));
    if (!isAccepted) retrier.restore();
    if (!isAccepted && !second.hasActed) return held;

    const isOfRun = ({ type }: BaseEvent) => /^RUN_(STARTED|FINISHED|ERROR)$/.test(type);
    const body = events.filter((event) => !isOfRun(event));
    if (isAccepted) {
      const end = { ...(events.at(-1) as BaseEvent), runId: held.at(-1)?.runId };
      const later = [...body, end].flatMap((event) => show(event, () => false));
      return [...withoutCalls(held.slice(0, -1), waiting), ...later];
    }
    // The first attempt stands, and the page must still learn what the second one did.
    const done = withoutCalls(body, second.waiting).filter(
      ({ type }) => type.startsWith("TOOL_CALL_") || type.startsWith("STATE_"),
    );
    return held.toSpliced(-1, 0, ...done.flatMap((event) => show(event)));
  }

  function pass([event, readings]: [BaseEvent, BaseEvent[]]): BaseEvent[] | Promise<BaseEvent[]> {
    if (!retrier || isSettled) return readings;
    first.push(event);
    function release() {
      if (event.toolCallName) shown.add(event.toolCallId);
      if (event.type === EventType.MESSAGES_SNAPSHOT)
        for (const { id } of callsIn(event.messages as Message[])) if (!inRequest.has(id)) shown.add(id);
      return readings;
    }
    function hold() {
      held.push(...readings);
      return [];
    }
    if (held.length === 0) {
      const tool = event.toolCallName as string | undefined;
      if (!tool || !inBrowser(tool)) return release();
      return retrier.covers(tool).then((isProposal) => (isProposal ? hold() : release()));
    }
    hold();
    if (!endsWell(event)) return event.type === EventType.RUN_FINISHED ? flush() : [];
    return settle(retrier).then((events) => {
      const released = [...events];
      flush();
      return released;
    });
  }

  function flush() {
    isSettled = true;
    return held.splice(0);
  }

  const events = next.run(input).pipe(map((event): [BaseEvent, BaseEvent[]] => [event, show(event)]));
  return inOrder(events, pass, flush).pipe(
    finalize(() => {
      isSettled = true;
      cancelled.next();
    }),
  );
}
