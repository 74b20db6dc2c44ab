import type { Message, RunAgentInput } from "@ag-ui/client";

/**
 * Where the agent is handed its lessons: at the end of the person's last message, which every framework shows to its
 * model, or in AG-UI's `context`, which most do not.
 */
export type LessonsIn = "message" | "context";

const DESCRIPTION = "Approved lessons for this case";
const [OPEN, CLOSE] = ["\n\n<approved_lessons>\n", "\n</approved_lessons>"];

/** Only Overrule writes the tag. Anyone else's would pose as lessons that reviewers approved. */
const escapeTag = (text: string) => text.replace(/<(?=[\s/]{0,20}approved[\s_-]?lessons)/gi, "&lt;");

function splitLessons(text: string): [rest: string, lessons?: string] {
  const at = text.endsWith(CLOSE) ? text.lastIndexOf(OPEN) : -1;
  return at === -1 ? [text] : [text.slice(0, at), text.slice(at + OPEN.length, -CLOSE.length)];
}

/** Changes each text of a message. A part that the change leaves empty is dropped. */
function mapText(message: Message, change: (text: string) => string): Message {
  const { content } = message;
  if (typeof content === "string") return { ...message, content: change(content) } as Message;
  if (!Array.isArray(content)) return message;
  const parts = content.flatMap((part): (typeof part)[] => {
    if (part.type !== "text") return [part];
    const text = change(part.text);
    return text || !part.text ? [{ ...part, text }] : [];
  });
  return { ...message, content: parts } as Message;
}

function appendLessons(messages: Message[], lessons: string): Message[] {
  const text = OPEN + escapeTag(lessons) + CLOSE;
  const alone: Message = { id: crypto.randomUUID(), role: "user", content: text };
  // An agent that keeps its own thread reads only new messages, and this run has brought none.
  const latest = messages.at(-1);
  if (latest?.role === "assistant" && !latest.toolCalls?.length) return [...messages, alone];

  const at = messages.findLastIndex(({ role }) => role === "user");
  const last = messages[at];
  if (last?.role !== "user") {
    const first = messages.findIndex(({ role }) => role !== "system" && role !== "developer");
    return messages.toSpliced(first === -1 ? messages.length : first, 0, alone);
  }
  const content =
    typeof last.content === "string" ? last.content + text : [...last.content, { type: "text" as const, text }];
  return messages.with(at, { ...last, content });
}

/** The request with these lessons, and with nothing else that passes for lessons. */
export function putLessons(input: RunAgentInput, lessons: string | undefined, lessonsIn: LessonsIn = "message") {
  const messages = input.messages.map((message) => mapText(message, escapeTag));
  const context = (input.context ?? []).filter(({ description }) => description !== DESCRIPTION);
  if (!lessons) return { ...input, messages, context };
  return lessonsIn === "context"
    ? { ...input, messages, context: [...context, { description: DESCRIPTION, value: lessons }] }
    : { ...input, messages: appendLessons(messages, lessons), context };
}

/** Messages without the lessons, which an agent that keeps its own thread also echoes from earlier runs. */
export const withoutLessons = (messages: readonly Message[]) =>
  messages.flatMap((message) => {
    if (message.role !== "user") return message;
    const rest = mapText(message, (text) => splitLessons(text)[0]);
    return rest.content?.length === 0 && message.content.length > 0 ? [] : rest;
  });

/** The messages that an agent echoes, as the person wrote them. */
export function asWritten(echoed: readonly Message[], { messages }: RunAgentInput) {
  const isEscaped = (message: Message) => JSON.stringify(mapText(message, escapeTag)) !== JSON.stringify(message);
  const written = new Map(messages.filter(isEscaped).map(({ id, content }) => [id, content]));
  return withoutLessons(echoed).map((message) =>
    written.has(message.id) ? ({ ...message, content: written.get(message.id) } as Message) : message,
  );
}

/** Takes the lessons back out of a request that `overrule replay` made. */
export function takeLessons(input: RunAgentInput) {
  const last = input.messages.at(-1)?.content;
  const inContext = input.context?.find(({ description }) => description === DESCRIPTION)?.value;
  const lessons = inContext ?? (typeof last === "string" ? splitLessons(last)[1] : undefined);
  return { input: { ...input, messages: withoutLessons(input.messages) }, lessons };
}
