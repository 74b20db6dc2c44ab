import { type KindSpec, MAX_REQUEST_LENGTH } from "@overrule/core";
import { draftAskedFor, vocabularyFor } from "@overrule/language/reading";
import { isChatInstruction } from "./chat-instruction.ts";

/** A shorter message, such as "yes please", is not the request. */
const MIN_REQUEST_LENGTH = 12;

/** Of a person's last messages, newest first, the one that asked for something. Those after it only corrected the agent. */
export function requestAmong(kind: Pick<KindSpec, "languages">, said: readonly string[]) {
  function isRequest(text: string) {
    const draft = draftAskedFor(vocabularyFor(kind.languages), text);
    return draft ? draft === "new" : text.length >= MIN_REQUEST_LENGTH && !isChatInstruction(kind, text, true);
  }
  return (said.find(isRequest) ?? said.at(-1))?.slice(0, MAX_REQUEST_LENGTH).replace(/\p{Surrogate}/gu, "") ?? null;
}
