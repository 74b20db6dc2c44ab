import { argumentsOf } from "@overrule/events";
import { type Conversation, type OwnCall, sameArguments } from "./conversation.ts";

function sharedArguments(a: OwnCall, b: OwnCall) {
  const others = argumentsOf(b.arguments) ?? {};
  return Object.entries(argumentsOf(a.arguments) ?? {}).filter(
    ([name, value]) => JSON.stringify(value) === JSON.stringify(others[name]),
  ).length;
}

/**
 * Pairs a new call with the one that it is the second attempt at, if any: the most similar of those that were sent
 * back. A call that was sent back only along with another has no objection to answer.
 */
export function pairWithFirstAttempt(conversation: Conversation, call: OwnCall) {
  if (call.firstAttempt || call.repeats || conversation.sentBack.includes(call)) return;
  // A call in parallel with one that a wrapper sent back was made before the model had read the objection.
  const open = conversation.sentBack.filter(
    (first) => !first.isRetried && (!first.seenBy.has("wrapper") || call.before.includes(first)),
  );
  const similarity = (first: OwnCall) => {
    if (first.name !== call.name) return first.objection ? 0 : -1;
    return sameArguments(first.arguments, call.arguments) ? Number.MAX_SAFE_INTEGER : 1 + sharedArguments(first, call);
  };
  const [first] = open.filter((each) => similarity(each) >= 0).sort((a, b) => similarity(b) - similarity(a));
  if (!first) return;
  first.isRetried = true;
  if (first.objection) call.firstAttempt = first;
}
