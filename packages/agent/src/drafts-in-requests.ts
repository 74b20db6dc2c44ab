import { type Action, callOf, type Kind, objectsIn, type StoredProposal } from "@overrule/core";
import { callsIn, identical, proposalId, proposalInCall, type RunRequest } from "@overrule/events";
import { markOf } from "@overrule/language";

/**
 * Finds a proposal's draft in the request, since the runtime does not store drafts. It must match
 * the stored hash (`mark`).
 */
export function draftIn(kind: Kind, input: RunRequest & { threadId: string }, { id, drafted }: StoredProposal) {
  if (!drafted || !kind.editable) return undefined;
  const { parameter } = kind.editable;
  return callsIn(input.messages)
    .filter((call) => proposalId(input.threadId, call.id) === callOf(id))
    .flatMap((call) => objectsIn(call.function.arguments))
    .map((args) => proposalInCall(kind, args)?.proposed[parameter])
    .find((text): text is string => typeof text === "string" && markOf(text) === drafted.mark);
}

/**
 * Whether an action differs from both the stored proposal and the stored decision. Texts are
 * compared by hash (`mark`).
 */
export function isNewAction(kind: Kind, { proposed, drafted, decided, edit }: StoredProposal, action: Action) {
  const { [kind.editable?.parameter ?? ""]: text, ...rest } = action;
  const mark = typeof text === "string" ? markOf(text) : undefined;
  const is = (stored: Action | null, storedMark?: string) => identical(stored, rest as Action) && storedMark === mark;
  return !is(proposed, drafted?.mark) && !is(decided, edit?.mark);
}
