import { type Kind, MAX_NEXT_CALLS, MAX_REQUEST_LENGTH, MAX_TURNS_BACK } from "@overrule/core";
import { asChatMessages, callsInMessages, isObject, proposalInCall, roleOf, STOPPED, textOf } from "@overrule/events";

/** A longer result would make a request too large, and is not searched for names. */
const MAX_RESULT_LENGTH = 50_000;

/** Not `callsInThread`, which would add its word lists to the page's bundle. */
const callsIn = (messages: readonly unknown[]) =>
  callsInMessages(asChatMessages(messages)).map((call) => ({
    ...call,
    name: call.name.startsWith(STOPPED) ? call.name.slice(STOPPED.length) : call.name,
  }));

/** What is sent of a conversation when a person teaches from one of its replies. No other chat text leaves the page. */
export function replyContext(given: readonly unknown[], replyId: string, kind?: Kind) {
  const messages = given.filter(isObject);
  const at = messages.findIndex(({ id }) => id === replyId);
  const isUser = (message: (typeof messages)[number]) => roleOf(message) === "user";
  const start = messages.findLastIndex((message, index) => index < at && isUser(message));
  const next = messages.findIndex((message, index) => index > at && isUser(message));
  const end = at === -1 ? 0 : next === -1 ? messages.length : next;
  // Under a redraft, the last of these is a correction. The runtime picks the request, since it has the word lists.
  const [request, ...earlier] = messages
    .slice(0, start + 1)
    .filter(isUser)
    .slice(-MAX_TURNS_BACK)
    .map((message) =>
      textOf(message)
        .slice(0, MAX_REQUEST_LENGTH)
        .replace(/\p{Surrogate}$/u, ""),
    )
    .reverse();
  return {
    request: request || undefined,
    earlier: earlier.filter(Boolean),
    calls: callsIn(messages.slice(start + 1, end))
      .filter(({ name }) => name)
      .slice(-MAX_NEXT_CALLS)
      .map(({ id, name, arguments: args }) => ({
        id,
        name,
        caseId: kind && name === kind.tool ? proposalInCall(kind, args)?.caseId : undefined,
      })),
    results: callsIn(messages.slice(0, end))
      .flatMap(({ result }) => (result && JSON.stringify(result).length <= MAX_RESULT_LENGTH ? [result] : []))
      .slice(-MAX_NEXT_CALLS),
  };
}
