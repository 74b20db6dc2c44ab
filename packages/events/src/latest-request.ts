import { asObject, MAX_TEXT_LENGTH } from "@overrule/core";
import { roleOf, textOf } from "./instructions/message-text.ts";

/** A reply such as "yes, go ahead" says nothing of its subject. */
const SHORT_REPLY_LENGTH = 24;

/**
 * What the person last asked, by which notes are recalled, from messages of AG-UI, OpenAI, LangChain or the AI SDK. A
 * short reply comes with the message before it.
 */
export function latestRequest(messages: readonly unknown[] = []) {
  const said: string[] = [];
  for (let at = messages.length - 1; at >= 0; at--) {
    const message = asObject(messages[at]) ?? {};
    const text = roleOf(message) === "user" ? textOf(message) : "";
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
