import { type BaseEvent, EventType, type Message, type RunAgentInput } from "@ag-ui/client";
import { callsIn, STOPPED } from "@overrule/core";
import { asWritten, type LessonsIn, putLessons } from "./lessons-in.ts";

type Change = Partial<{ name: string; arguments: string }>;

export const rewriteCalls = (messages: readonly Message[], change: (id: string) => Change) =>
  messages.map((message) => {
    if (message.role !== "assistant" || !message.toolCalls) return message;
    const toolCalls = message.toolCalls.map((call) => ({
      ...call,
      function: { ...call.function, ...change(call.id) },
    }));
    return { ...message, toolCalls };
  });

/**
 * The agent's thread differs from the person's: it may hold the lessons, and its stopped calls have their own names.
 * `forAgent` is the request as the agent gets it, and `forPerson` undoes that in whatever the agent echoes.
 */
export function twoThreads(input: RunAgentInput, lessons: string | undefined, lessonsIn?: LessonsIn) {
  const stopped = new Map(
    callsIn(input.messages).flatMap(({ id, function: { name } }) => (name.startsWith(STOPPED) ? [[id, name]] : [])),
  );
  const renamed = (messages: readonly Message[], from: number) =>
    rewriteCalls(messages, (id) => (stopped.has(id) ? { name: stopped.get(id)?.slice(from) } : {}));
  const forAgent = putLessons({ ...input, messages: renamed(input.messages, STOPPED.length) }, lessons, lessonsIn);

  function forPerson(event: BaseEvent): BaseEvent {
    if (event.type === EventType.RUN_STARTED && event.input) return { ...event, input };
    if (event.type !== EventType.MESSAGES_SNAPSHOT) return event;
    return { ...event, messages: asWritten(renamed(event.messages as Message[], 0), input) };
  }

  return { forAgent, forPerson };
}
