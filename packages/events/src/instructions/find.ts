import { type KindSpec, MAX_INSTRUCTION_LENGTH, MAX_TURNS_BACK } from "@overrule/core";
import { ownWords, withoutCopies } from "@overrule/language/reading";
import { isObject, type JsonObject } from "../calls/results.ts";
import { asChatMessages } from "../reviews/chat-messages.ts";
import { isChatInstruction } from "./chat-instruction.ts";
import { roleOf, textOf } from "./message-text.ts";
import { requestAmong } from "./request.ts";
import { namesInResults, stringsIn } from "./results.ts";

/** How many messages back copied text and names are looked for, which keeps a long conversation's cost linear. */
const MAX_MESSAGES_BACK = 200;
const CUSTOMER = /^(?:customer|client|guest|visitor|caller|end.?user)/i;

export interface FoundInstruction {
  /** The person's own words, not yet redacted. */
  text: string;
  request: string | null;
  names: string[];
  /** Its index among the messages. The reply that it follows starts at `start`, and the reply to it ends before `end`. */
  index: number;
  start: number;
  end: number;
  /** How many user messages came before it. */
  turn: number;
}

interface Search {
  kind: Pick<KindSpec, "languages">;
  /** Whether the member of staff typed this user message. By default they typed all of them. */
  isByStaff?(message: JsonObject): boolean;
  /** Only the user messages since the agent's last reply to one. */
  onlyLatest?: boolean;
  /** Other data that the person may have copied text from, such as the case. */
  documents?: readonly unknown[];
}

/** The messages in which a member of staff corrects or instructs the agent, in any framework's message format. */
export function findInstructions(given: readonly unknown[], search: Search): FoundInstruction[] {
  const { kind, onlyLatest, documents = [] } = search;
  const messages = given.map((message) => (isObject(message) ? message : {}));
  const turns = messages.flatMap((message, index) => {
    const text = roleOf(message) === "user" && textOf(message);
    return text ? { message, index, text } : [];
  });
  const isByStaff = (message: JsonObject) =>
    roleOf(message) === "user" && !CUSTOMER.test(`${message.name}`) && (search.isByStaff?.(message) ?? true);
  const followsUser = (turn: number) => turns[turn]?.index === (turns[turn - 1]?.index ?? Number.NaN) + 1;

  function requestBefore(turn: number) {
    const said = turns.slice(Math.max(0, turn - MAX_TURNS_BACK), turn).map(({ text }) => text);
    return requestAmong(kind, said.reverse());
  }

  let first = onlyLatest ? turns.length - 1 : 0;
  while (first > 0 && followsUser(first)) first--;

  return turns.flatMap(({ message, index, text: written }, turn) => {
    if (turn < first || !isByStaff(message)) return [];
    const own = ownWords(written);
    if (own.length > MAX_INSTRUCTION_LENGTH || !isChatInstruction(kind, own, turn > 0)) return [];

    const before = messages.slice(Math.max(0, index - MAX_MESSAGES_BACK), index);
    const results = asChatMessages(before).flatMap(({ role, content }) =>
      role === "tool" || role === "function" ? [content] : [],
    );
    const others = before.filter((each) => roleOf(each) !== "tool" && !isByStaff(each));
    const isReply = (each: JsonObject) => roleOf(each) === "assistant";
    const text = withoutCopies(
      own,
      [
        ...[...results, ...documents].flatMap((each) => stringsIn(each)),
        ...others.filter((each) => !isReply(each)).map(textOf),
      ],
      others.filter(isReply).map(textOf),
    );
    if (text !== own && !isChatInstruction(kind, text, turn > 0)) return [];

    let [opening, closing] = [turn, turn + 1];
    while (followsUser(opening)) opening--;
    while (followsUser(closing)) closing++;
    const start = (turns[opening - 1]?.index ?? -1) + 1;
    const end = turns[closing]?.index ?? messages.length;
    return { text, request: requestBefore(turn), names: namesInResults(results), index, start, end, turn };
  });
}
