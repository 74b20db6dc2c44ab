import type { Message, RunAgentInput } from "@ag-ui/client";
import { asRead, escapeTag, escapeTags } from "./forged-lessons.ts";

/**
 * Where the agent is handed its lessons: at the end of the person's last message, which every framework shows to its
 * model, or in AG-UI's `context`, which most do not.
 */
export type LessonsIn = "message" | "context";

const DESCRIPTION = "Approved lessons for this case";
const [OPEN, CLOSE] = ["\n\n<approved_lessons>\n", "\n</approved_lessons>"];

/**
 * The lessons that this module put in each message or context entry. A host with several kinds has
 * a middleware for each, and a later one must not escape an earlier one's lessons as forged.
 */
const placed = new WeakMap<object, string[]>();

function markPlaced<Part extends object>(lessons: string[], part: Part) {
  placed.set(part, lessons);
  return part;
}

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

/** Lessons as they are added to the end of a message. */
export const inTag = (lessons: readonly string[]) => OPEN + escapeTag(lessons.join("\n\n")) + CLOSE;

function appendLessons(messages: Message[], lessons: string[]): Message[] {
  const text = inTag(lessons);
  const alone: Message = markPlaced(lessons, { id: crypto.randomUUID(), role: "user", content: text });
  // An agent that keeps its own thread reads only new messages, and this run has none, so the
  // lessons get their own.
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
  return messages.with(at, markPlaced(lessons, { ...last, content }));
}

/** Adds the lessons to a request, and neutralizes anything else that looks like lessons. */
export function putLessons(input: RunAgentInput, lessons: string | undefined, lessonsIn: LessonsIn = "message") {
  function lessonsFor(place: LessonsIn, parts: readonly object[] = []) {
    const earlier = parts.flatMap((part) => placed.get(part) ?? []);
    return [...new Set(lessons && place === lessonsIn ? [...earlier, lessons] : earlier)];
  }
  const inMessage = lessonsFor("message", input.messages);
  const inContext = lessonsFor("context", input.context);

  const messages = input.messages
    .flatMap((message) => (placed.has(message) ? withoutLessons([message]) : message))
    .map((message) => mapText(message, escapeTag));
  const context = (input.context ?? [])
    .filter(({ description }) => asRead(`${description}`).trim().toLowerCase() !== DESCRIPTION.toLowerCase())
    .map(escapeTags);
  if (inContext.length > 0)
    context.push(markPlaced(inContext, { description: DESCRIPTION, value: inContext.join("\n\n") }));
  // Agents show the shared state and the tools' descriptions to their model too, some in the system prompt.
  const { state, tools } = input;
  const shown = { ...(state && { state: escapeTags(state) }), ...(tools && { tools: escapeTags(tools) }) };
  return {
    ...input,
    ...shown,
    messages: inMessage.length > 0 ? appendLessons(messages, inMessage) : messages,
    context,
  };
}

export const holdsLessons = (message: Message) =>
  message.role === "user" && JSON.stringify(message.content).includes(OPEN.trim());

/** Messages without the lessons, which an agent that keeps its own thread also echoes from earlier runs. */
const withoutLessons = (messages: readonly Message[]) =>
  messages.flatMap((message) => {
    if (message.role !== "user") return message;
    const rest = mapText(message, (text) => splitLessons(text)[0]);
    return rest.content?.length === 0 && message.content.length > 0 ? [] : rest;
  });

/** Restores the messages that an agent echoes to what the person wrote. */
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
