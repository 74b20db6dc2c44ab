import { asObject, MAX_TEXT_LENGTH } from "@overrule/core";

/** A reply such as "yes, go ahead" says nothing of its subject. */
const SHORT_REPLY_LENGTH = 24;
const LESSONS = /<approved_lessons>[\s\S]*?<\/approved_lessons>/g;

function textOf(message: unknown) {
  const { role, type, content, parts = content } = asObject(message) ?? {};
  if (role !== "user" && type !== "human") return "";
  const texts = Array.isArray(parts)
    ? parts.map((part) => asObject(part)?.type === "text" && asObject(part)?.text)
    : [parts];
  return texts
    .filter((text) => typeof text === "string")
    .join("\n")
    .slice(0, MAX_TEXT_LENGTH * 2)
    .replace(LESSONS, "")
    .trim();
}

/**
 * What the person last asked, by which notes are recalled, from messages of AG-UI, OpenAI, LangChain or the AI SDK. A
 * short reply comes with the message before it.
 */
export function latestRequest(messages: readonly unknown[] = []) {
  const said: string[] = [];
  for (let at = messages.length - 1; at >= 0; at--) {
    const text = textOf(messages[at]);
    if (text && said.unshift(text) === 2) break;
    if (text.length >= SHORT_REPLY_LENGTH) break;
  }
  return (
    said
      .join("\n")
      .slice(0, MAX_TEXT_LENGTH)
      .replace(/\p{Surrogate}/gu, "") || undefined
  );
}
