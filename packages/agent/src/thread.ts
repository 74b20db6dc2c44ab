import { type BaseEvent, EventType, type Message, type RunAgentInput } from "@ag-ui/client";
import { callsIn, STOPPED } from "@overrule/core";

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

/** Where the agent is handed its lessons: in AG-UI's `context`, or at the end of the person's last message. */
export type LessonsIn = "context" | "message";

export const LESSONS_IN_CONTEXT = "Approved lessons for this case";

const [OPEN, CLOSE] = ["\n\n<approved_lessons>\n", "\n</approved_lessons>"];

function withoutLessons(text: string) {
  const at = text.endsWith(CLOSE) ? text.lastIndexOf(OPEN) : -1;
  return at === -1 ? text : text.slice(0, at);
}

function cleaned(message: Message): Message {
  if (message.role !== "user") return message;
  if (typeof message.content === "string") return { ...message, content: withoutLessons(message.content) };
  const content = message.content.flatMap((part): (typeof part)[] => {
    if (part.type !== "text") return [part];
    const text = withoutLessons(part.text);
    return text || !part.text ? [{ ...part, text }] : [];
  });
  return { ...message, content };
}

function withLessonsAtTheEnd(messages: Message[], lessons: string): Message[] {
  const text = OPEN + lessons + CLOSE;
  const at = messages.findLastIndex(({ role }) => role === "user");
  const last = messages[at];
  if (last?.role !== "user") return [{ id: crypto.randomUUID(), role: "user", content: text }, ...messages];
  const content =
    typeof last.content === "string" ? last.content + text : [...last.content, { type: "text" as const, text }];
  return messages.with(at, { ...last, content });
}

/**
 * The agent's thread differs from the person's: it may hold the lessons, and its stopped calls have their own names.
 * `forAgent` is the request as the agent gets it, and `forPerson` undoes that in whatever the agent echoes.
 */
export function twoThreads(input: RunAgentInput, lessons: string | undefined, lessonsIn: LessonsIn) {
  const stopped = new Map(
    callsIn(input.messages).flatMap(({ id, function: { name } }) => (name.startsWith(STOPPED) ? [[id, name]] : [])),
  );
  const renamed = (messages: readonly Message[], from: number) =>
    rewriteCalls(messages, (id) => (stopped.has(id) ? { name: stopped.get(id)?.slice(from) } : {}));
  const forAgent = { ...input, messages: renamed(input.messages, STOPPED.length) };
  if (lessons && lessonsIn === "message") forAgent.messages = withLessonsAtTheEnd(forAgent.messages, lessons);
  else if (lessons) forAgent.context = [...input.context, { description: LESSONS_IN_CONTEXT, value: lessons }];

  function forPerson(event: BaseEvent): BaseEvent {
    if (event.type === EventType.RUN_STARTED && event.input) return { ...event, input };
    if (event.type !== EventType.MESSAGES_SNAPSHOT) return event;
    const echoed = renamed(event.messages as Message[], 0);
    if (lessonsIn === "context") return { ...event, messages: echoed };
    // An agent that keeps its own thread also echoes the lessons of earlier runs.
    const messages = echoed.flatMap((message) => {
      const clean = cleaned(message);
      return clean.content === "" && message.content !== "" ? [] : clean;
    });
    return { ...event, messages };
  }

  return { forAgent, forPerson };
}
