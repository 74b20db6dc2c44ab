import type { Step } from "@overrule/core";
import { asName } from "@overrule/core";
import { plainId } from "@overrule/language";
import { editIn } from "./answer.ts";
import { type Found, proposalId, proposalInCall } from "./proposal.ts";
import { sameFinding } from "./shared-state.ts";
import {
  addValues,
  beginProposal,
  isKindsTool,
  nextPlace,
  type Run,
  type Thread,
  type TrackedItem,
  track,
} from "./thread.ts";

/** Agents announce a call again when a run resumes, with the person's edits, and when they resend its message. */
function isRepeat(thread: Thread, { key, resumed }: Run, call: TrackedItem, found: Found, messageId?: string) {
  const same = sameFinding(call.found, found);
  if (call.run === key) return same && !call.closed;
  const edited = call.found && call.found.caseId === found.caseId && resumed.some(({ payload }) => editIn(payload));
  return edited || (same && (resumed.length > 0 || (messageId && thread.messageIds.has(messageId))));
}

/**
 * Reads the start of a streamed call, as a proposal or as a step. Returns the callback for its
 * arguments.
 */
export function readStreamedCall(thread: Thread, run: Run, source: string, name: string, messageId?: string) {
  const place = nextPlace(run, source);
  const id = proposalId(thread.id, source) + place;
  const before = thread.newest.get(source) ?? [];
  let item = thread.seen.get(id);
  if (item) track(thread, source, id, item, run.key);
  else if (isKindsTool(thread.kind, name)) {
    const begun = beginProposal(thread, source, id, run.key);
    item = begun.item;
    item.onArguments = (args) => {
      begun.item.onArguments = undefined;
      const found = proposalInCall(thread.kind, args, thread.report);
      const known = found && before.find((call) => isRepeat(thread, run, call, found, messageId));
      if (!known) return found && begun.propose(found);
      thread.newest.set(source, before);
      track(thread, source, id, known, run.key).proposeAgain = run.resumed[0] && (() => begun.propose(found));
    };
  } else {
    const step: Step = { id: plainId(source) + place, by: "agent", type: "tool", status: "called", name: asName(name) };
    thread.trail.add(step);
    const onArguments = (args: unknown) => item?.closed || addValues(thread, step, args);
    item = track(thread, source, id, { step, onArguments }, run.key);
  }
  return item.onArguments;
}
