import { type BaseEvent, EventType, type Message, type RunAgentInput } from "@ag-ui/client";
import { callsIn, STOPPED } from "@overrule/events";
import { sameArguments } from "./earlier-calls.ts";
import { restoreTags } from "./forged-lessons.ts";
import { asWritten, type LessonsIn, putLessons } from "./lessons-in.ts";

type Call = ReturnType<typeof callsIn>[number];

export const rewriteCalls = (
  messages: readonly Message[],
  change: (call: Call, message: Message) => Partial<Call["function"]>,
) =>
  messages.map((message) => {
    if (message.role !== "assistant" || !message.toolCalls) return message;
    const toolCalls = message.toolCalls.map((call) => ({
      ...call,
      function: { ...call.function, ...change(call, message) },
    }));
    return { ...message, toolCalls };
  });

/**
 * The agent's view of the thread differs from the person's: it includes the lessons, and stopped
 * calls keep their original names. `forAgent` is the request for the agent, and `forPerson`
 * reverses those changes in what the agent echoes.
 */
export function twoThreads(input: RunAgentInput, lessons: string | undefined, lessonsIn?: LessonsIn) {
  const isStopped = (call: Call) => call.function.name.startsWith(STOPPED);
  const stopped = input.messages.flatMap((message) =>
    callsIn([message])
      .filter(isStopped)
      .map((call) => ({ ...call, messageId: message.id })),
  );
  const messages = rewriteCalls(input.messages, (call) =>
    isStopped(call) ? { name: call.function.name.slice(STOPPED.length) } : {},
  );
  const forAgent = putLessons({ ...input, messages }, lessons, lessonsIn);

  /** Models reuse call ids, and an agent that keeps its own thread gives messages other ids. */
  function markStopped(echoed: readonly Message[]) {
    const echoedIds = new Set(echoed.map(({ id }) => id));
    return rewriteCalls(echoed, (call, message) => {
      const original = stopped.find(
        ({ id, messageId, function: { name, arguments: text } }) =>
          id === call.id &&
          name === STOPPED + call.function.name &&
          (messageId === message.id || !echoedIds.has(messageId)) &&
          sameArguments(text, call.function.arguments),
      );
      return original ? { name: original.function.name } : {};
    });
  }

  function forPerson(event: BaseEvent): BaseEvent {
    if (event.type === EventType.RUN_STARTED && event.input) return { ...event, input };
    const isState = event.type === EventType.STATE_SNAPSHOT || event.type === EventType.STATE_DELTA;
    if (isState && forAgent.state !== input.state) return restoreTags(event, input.state);
    if (event.type !== EventType.MESSAGES_SNAPSHOT) return event;
    return { ...event, messages: asWritten(markStopped(event.messages as Message[]), input) };
  }

  return { forAgent, forPerson };
}
