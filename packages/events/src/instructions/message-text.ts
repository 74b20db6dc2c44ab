import { isObject, type JsonObject } from "../calls/results.ts";

const ROLES: Record<string, string> = { human: "user", ai: "assistant" };

/** The role of a message of AG-UI, OpenAI, LangChain or the AI SDK. */
export const roleOf = ({ role, type }: JsonObject) => String(role ?? ROLES[String(type)] ?? type);

/** Overrule appends lessons to a user message or to a result. */
export const beforeLessons = (text: string) => text.replace(/\s?<approved_lessons>[\s\S]*/, "");

/** What a message says, without attachments, tool calls, or the lessons that Overrule appended to it. */
export function textOf({ parts, content }: JsonObject) {
  const given = parts ?? content;
  const texts = Array.isArray(given)
    ? given.map((part) => (isObject(part) && /^(?:input_|output_)?text$/.test(`${part.type}`) ? part.text : undefined))
    : [given];
  const text = texts.filter((each) => typeof each === "string").join("\n");
  // The database refuses NUL and broken Unicode, which would fail a whole import.
  return beforeLessons(text)
    .replace(/[\0\p{Surrogate}]/gu, "")
    .trim();
}
