import { asObject, type Interrupt, messageOf, parsed } from "@overrule/core";
import { CALL_NOTE, type CallNote, LEGACY_INTERRUPT, type Message } from "@overrule/events";
import { randomId } from "../recorder/draft.ts";
import { type Answered, answerFor, resumeParameters } from "./answers.ts";
import { type AgUiAgent, asksAPerson, type CopilotKitCore, type RunParameters } from "./frameworks.ts";
import { countResults, type ReceivedNote, unansweredCalls, type WaitingCall, waitingCalls } from "./waiting-calls.ts";

const POLL_MS = 200;

export type AgentThread = ReturnType<typeof createAgentThread>;

function isCallNote(value: unknown): value is CallNote {
  const note = value as Partial<CallNote> | undefined;
  const lists = [note?.tools, note?.lessons].every(Array.isArray);
  return lists && typeof note?.call?.name === "string" && !!asObject(note.call.arguments);
}

const lastQuestion = (messages: readonly Message[]) => messages.findLast(({ role }) => role === "user")?.id;

/** Watches one agent's current thread for calls that wait for a person, and sends it the answers. */
export function createAgentThread(
  agent: AgUiAgent,
  copilotKit: CopilotKitCore | undefined,
  onChange: () => void,
  onAsked: (calls: WaitingCall[], isReplay: boolean) => void,
) {
  let notes: (ReceivedNote & { question?: string })[] = [];
  /** Undefined until a run is seen. Until then, the agent's own `pendingInterrupts` are used. */
  let lastRun: { threadId: string; interrupts: readonly Interrupt[] } | undefined;
  let lastInput: RunParameters | undefined;
  let lastMessageSeen: string | undefined;
  let isRunning = agent.isRunning;
  /** Set from when answers are given until the run that carries them succeeds. */
  let delivery: { threadId: string; parameters: RunParameters; error?: string } | undefined;
  /** Resolves a pending `useHumanInTheLoop` handler, by its call's id. */
  const handlers = new Map<string, (answer: unknown) => void>();

  const isCurrent = () => lastRun?.threadId === agent.threadId;
  const interrupts = () => (isCurrent() ? lastRun?.interrupts : agent.pendingInterrupts) ?? [];
  const toolOf = ({ call }: WaitingCall) => copilotKit?.getTool({ toolName: call.name, agentId: agent.agentId });

  function calls() {
    const { threadId, messages } = agent;
    const isOpen = (note: (typeof notes)[number]) =>
      note.threadId === threadId && (note.state === "stopped" || note.question === lastQuestion(messages));
    const snapshot = {
      threadId,
      messages,
      notes: notes.filter(isOpen),
      interrupts: interrupts(),
      tools: lastInput?.tools,
    };
    return waitingCalls(snapshot).filter((call) => {
      if (call.state === "stopped") return true;
      const tool = toolOf(call);
      // CopilotKit runs any other tool of the page at once.
      return !isRunning && !(call.interrupt && delivery?.threadId === threadId) && (!tool || asksAPerson(tool));
    });
  }

  function fail(error: unknown) {
    if (delivery) delivery.error = messageOf(error);
    isRunning = false;
    onChange();
  }

  function run(parameters: RunParameters) {
    delivery = { threadId: agent.threadId, parameters };
    // A plain agent keeps none of these between runs. `command` is the answer to an earlier interrupt.
    const { tools, context, forwardedProps } = lastInput ?? {};
    const again = { ...forwardedProps, command: undefined, ...parameters.forwardedProps };
    const running = copilotKit
      ? copilotKit.runAgent({ agent, ...parameters })
      : agent.runAgent({ tools, context, ...parameters, forwardedProps: again });
    running.catch(fail);
    onChange();
  }

  const addResult = (toolCallId: string, answer: unknown) =>
    agent.addMessage({ id: randomId(), role: "tool", toolCallId, content: JSON.stringify(answer) });

  return {
    agent,
    calls,
    /** Sets the parameters to use until this page has seen a run. */
    assumeInput(parameters: RunParameters) {
      lastInput ??= parameters;
    },
    isSharedId: (id: string) => notes.filter(({ callId, state }) => callId === id && state === "waiting").length > 1,
    /** Why the run that carried the answers failed. */
    error: () => (delivery?.threadId === agent.threadId ? delivery.error : undefined),
    retry: () => delivery?.error !== undefined && run(delivery.parameters),

    /** A clone inherits these subscribers, and CopilotKit makes clones to write suggestions. */
    subscribe() {
      isRunning = agent.isRunning;
      // A run keeps the subscribers that it began with, so the end of a run that is already under way must be polled
      // for.
      const poll = setInterval(() => {
        if (agent.isRunning) return;
        clearInterval(poll);
        isRunning = false;
        onChange();
      }, POLL_MS);
      if (!isRunning) clearInterval(poll);
      // After a run that nobody listened to, only the agent itself knows its interrupts.
      if (lastMessageSeen !== agent.messages.at(-1)?.id) lastRun = undefined;
      const subscription = agent.subscribe({
        onRunInitialized(params) {
          if (params.agent !== agent) return;
          lastInput = params.input;
          // The person has moved on, and the new run carries the failed one's answers.
          if (delivery?.error !== undefined) delivery = undefined;
        },
        onEvent({ agent: source, input, event, messages }) {
          if (source !== agent) return;
          const { type, name, value } = event;
          if (type === "RUN_STARTED") {
            // A stopped call stays until it is dismissed. A replay, whose runs have their old ids, shows only the last.
            const isReplay = event.runId !== input.runId;
            notes = notes.filter(
              (note) => note.state === "stopped" && (!isReplay || note.question === lastQuestion(messages)),
            );
            lastRun = { threadId: agent.threadId, interrupts: [] };
            isRunning = true;
          } else if (type === "RUN_FINISHED") {
            if (lastRun && event.outcome?.interrupts?.length) lastRun.interrupts = event.outcome.interrupts;
            delivery = undefined;
            isRunning = false;
            onAsked(
              calls().filter(({ state }) => state === "waiting"),
              event.runId !== input.runId,
            );
          } else if (type === "RUN_ERROR") fail((event as { message?: string }).message);
          else if (type === "CUSTOM" && name === CALL_NOTE && isCallNote(value)) {
            const others = notes.filter(
              (note) =>
                note.state !== "stopped" ||
                JSON.stringify([note.callId, note.call]) !== JSON.stringify([value.callId, value.call]),
            );
            notes = [
              ...others,
              { ...value, resultsBefore: countResults(messages, value.callId), question: lastQuestion(messages) },
            ];
          } else if (type === "CUSTOM" && name === LEGACY_INTERRUPT && lastRun) {
            const id = String(asObject(event.rawEvent)?.id ?? name);
            lastRun.interrupts = [...lastRun.interrupts, { id, reason: name, metadata: parsed(value) }];
          } else return;
          onChange();
        },
        onRunFailed: (params) => void (params.agent === agent && fail(params.error)),
        onRunFinalized(params) {
          if (params.agent !== agent) return;
          isRunning = false;
          onChange();
        },
        // Not for each streamed token.
        onMessagesChanged: () => void (isRunning || onChange()),
      });
      return {
        unsubscribe() {
          lastMessageSeen = agent.messages.at(-1)?.id;
          clearInterval(poll);
          subscription.unsubscribe();
        },
      };
    },

    /** Lets an answer from here end a `useHumanInTheLoop` handler, as the host's own `respond` does. */
    async raceHandler(callId: string, hosts: Promise<unknown>) {
      try {
        return await Promise.race([hosts, new Promise((resolve) => handlers.set(callId, resolve))]);
      } finally {
        handlers.delete(callId);
        // CopilotKit adds the result a moment later, without notifying subscribers.
        setTimeout(onChange);
      }
    },

    /** Gives a call its result. The agent goes on once every call has one. */
    answerCall(call: WaitingCall, answer: unknown) {
      const resolve = handlers.get(call.callId);
      if (resolve) {
        if (toolOf(call)?.followUp !== false) delivery = { threadId: agent.threadId, parameters: {} };
        return resolve(answer);
      }
      addResult(call.callId, answer);
      const isPagesCall = ({ call: { name } }: Pick<WaitingCall, "call">) =>
        lastInput?.tools?.some((tool) => tool.name === name);
      const othersWait =
        calls().some(({ state }) => state === "waiting") || unansweredCalls(agent.messages).some(isPagesCall);
      if (!othersWait && toolOf(call)?.followUp !== false) run({});
    },

    /** Throws where the agent also waits for something else. */
    resume(answered: Answered) {
      const parameters = resumeParameters(interrupts(), answered);
      // As CopilotKit's own `useInterrupt` does.
      for (const [{ interrupt, call }, decision] of copilotKit ? answered : [])
        if (interrupt?.reason === "tool_call" && interrupt.toolCallId)
          addResult(interrupt.toolCallId, answerFor(call, decision));
      run(parameters);
      for (const resolve of handlers.values()) resolve("");
    },
  };
}
