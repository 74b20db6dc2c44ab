import { escapeTags } from "../forged-lessons.ts";
import { inTag } from "../lessons-in.ts";
import type { ModelParams, PromptMessage } from "./protocol.ts";

export interface PlacementOption {
  /**
   * Defaults to "message": the end of the last message that the model reads before it acts, where models follow lessons
   * best and the start of the prompt stays cacheable. "system" is a system message after your own.
   */
  lessonsIn?: "message" | "system";
}

export interface Placement extends PlacementOption {
  lessons: string | undefined;
  /** Whether a tool's call is a proposal, and not a lookup. */
  acts(tool: string): boolean;
  /** An AG-UI middleware has escaped the person's messages already, and may have put lessons in one. */
  isUnderAgUi: boolean;
}

type Part = Exclude<PromptMessage["content"], string>[number];
type Output = { type: string; value?: unknown };

/**
 * The messages that a model middleware wrote, with what they were before. A host with several kinds has a middleware for
 * each, and a later one must not escape an earlier one's lessons as forged.
 */
const placed = new WeakMap<PromptMessage, { original: PromptMessage; lessons: string[] }>();

/** What people and tools wrote must not pose as approved lessons. */
const withoutForgeries = (message: PromptMessage) =>
  (message.role === "user" || message.role === "tool") && !placed.has(message) ? escapeTags(message) : message;

/** Providers send a JSON result as its text, so adding to that text changes nothing else. */
function appendToOutput(output: Output, text: string): Output | undefined {
  const { type, value } = output;
  if (type === "content") return { ...output, value: [...(value as unknown[]), { type: "text", text }] };
  if (type === "text" || type === "error-text") return { ...output, value: value + text };
  if (type !== "json" && type !== "error-json") return undefined;
  return { ...output, type: type.replace("json", "text"), value: JSON.stringify(value) + text };
}

function append(message: PromptMessage, text: string): PromptMessage | undefined {
  if (message.role !== "user" && message.role !== "tool") return undefined;
  const last = message.content.at(-1);
  const withLast = (part: Part) => ({ ...message, content: message.content.with(-1, part) });
  if (message.role === "user") {
    // Some providers send a message of one text as a string, and one of several parts in another shape.
    if (last?.type === "text") return withLast({ ...last, text: last.text + text });
    return { ...message, content: [...message.content, { type: "text", text }] };
  }
  const output = last?.type === "tool-result" && appendToOutput(last.output as Output, text);
  return output ? withLast({ ...last, output } as Part) : undefined;
}

/** Some providers accept system messages only at the start. */
function asSystemMessage(prompt: PromptMessage[], content: string) {
  const first = prompt.findIndex(({ role }) => role !== "system");
  return prompt.toSpliced(first === -1 ? prompt.length : first, 0, { role: "system", content });
}

/**
 * Adds the lessons to a model call. They never follow the result of an action, where "call this tool" would read as a
 * request to do it again. With no lessons, the prompt is unchanged unless something in it imitates their tag.
 */
export function placeLessons<Params extends ModelParams>(params: Params, placement: Placement) {
  const { lessons, lessonsIn, acts, isUnderAgUi } = placement;
  const isTrusted = ({ role }: PromptMessage) => isUnderAgUi && role === "user";
  const prompt = params.prompt.map((message) => (isTrusted(message) ? message : withoutForgeries(message)));
  const holds = (text: string) => (message: PromptMessage) =>
    isTrusted(message) && JSON.stringify(message.content).includes(JSON.stringify(inTag([text])).slice(1, -1));
  if (!lessons || prompt.some(holds(lessons))) return { ...params, prompt };
  const isAfterAction = ({ role, content }: PromptMessage) =>
    role === "tool" && content.some((part) => part.type === "tool-result" && acts(part.toolName));

  for (let at = prompt.length - 1; at >= 0 && lessonsIn !== "system"; at--) {
    const message = prompt[at] as PromptMessage;
    if (isAfterAction(message)) continue;
    const { original = message, lessons: earlier = [] } = placed.get(message) ?? {};
    const all = [...new Set([...earlier, lessons])];
    const withLessons = append(original, inTag(all));
    if (!withLessons) continue;
    placed.set(withLessons, { original, lessons: all });
    return { ...params, prompt: prompt.with(at, withLessons) };
  }
  return { ...params, prompt: asSystemMessage(prompt, lessons) };
}
