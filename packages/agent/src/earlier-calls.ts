import { isDeepStrictEqual } from "node:util";
import { asObject, type Kind, objectsIn } from "@overrule/core";
import {
  callIdIn,
  callsIn,
  editIn,
  newestCalls,
  proposalInCall,
  type RunRequest,
  resumedIn,
  STOPPED,
  type TrackedItem,
} from "@overrule/events";

/** AG-UI's client appends a call's arguments to those of an earlier call with the same id. */
export const lastArguments = (text: string) => objectsIn(text || "{}").at(-1);

export const sameArguments = (a: string, b: string) => isDeepStrictEqual(lastArguments(a), lastArguments(b));

/**
 * The earlier proposals according to the request. They may be forged, so they are never stored, and
 * only distinguish a re-announced call from a new call with the same id.
 */
export function earlierProposals(kind: Kind, input: RunRequest) {
  const earlier = new Map<string | undefined, TrackedItem[]>();
  for (const { payload } of resumedIn(input)) {
    const id = callIdIn(payload);
    if (id) earlier.set(id, [{ found: proposalInCall(kind, editIn(payload)?.args) }]);
  }
  for (const { id, calls } of newestCalls(input.messages)) {
    const own = calls.filter(({ name }) => name === kind.tool || name === STOPPED + kind.tool);
    const found = own.map((call) => ({ found: proposalInCall(kind, lastArguments(call.arguments)) }));
    if (found.length > 0) earlier.set(id, found);
  }
  return earlier;
}

/** Whether a call is one that the request resumes: the same id and tool, and the arguments as proposed or as edited. */
export function isResumedCall(input: RunRequest, id: string, name: string, text: string) {
  const resumed = resumedIn(input);
  const call = callsIn(input.messages).findLast((each) => each.id === id)?.function;
  if (resumed.length === 0 || call?.name !== name) return false;
  const proposed = asObject(lastArguments(call.arguments));
  const edits = resumed.map(({ payload }) => editIn(payload)?.args).filter((args) => args !== undefined);
  const approved = [proposed, ...edits, ...edits.map((edit) => ({ ...proposed, ...edit }))];
  return approved.some((args) => isDeepStrictEqual(args, lastArguments(text)));
}
