import type { Interrupt } from "@overrule/core";
import { unreadable } from "@overrule/core";
import { fingerprint } from "@overrule/language";
import { questionsIn, resumedIn } from "./interrupts.ts";
import { minimizeReading, proposalInCall } from "./proposal.ts";
import { callIdIn, type RunRequest } from "./request.ts";
import { sameFinding } from "./shared-state.ts";
import { nextPlace, proposeOnce, type Run, type Thread, type TrackedItem } from "./thread.ts";

/**
 * Pairs each interrupt that ends a run with the call that it asks about, or else reads it as its
 * own proposal. Legacy interrupts have one `sharedSource` instead of ids.
 */
export function readInterrupts(thread: Thread, run: Run, interrupts: readonly Interrupt[], sharedSource?: string) {
  if (interrupts.length > 0) {
    thread.asked.clear();
    thread.resumed = [];
  }
  const taken = new Set<TrackedItem>();
  for (const { interrupt, keys, call } of questionsIn(interrupts)) {
    const source = sharedSource ?? interrupt.id;
    const repeated =
      thread.kind.tool && call?.name === thread.kind.tool ? proposalInCall(thread.kind, call.args) : undefined;
    // LangChain names a call only by its arguments.
    const calls =
      repeated && !interrupt.toolCallId
        ? [...thread.newest.values()].flat().filter((each) => sameFinding(each.found, repeated))
        : (thread.newest.get(interrupt.toolCallId ?? interrupt.id) ?? []);
    const waiting = calls.filter((each) => each.found && !taken.has(each) && (each.proposeAgain || !each.closed));
    let item =
      waiting.find((each) => each.run === run.key) ?? (interrupt.toolCallId || repeated ? waiting.at(-1) : undefined);
    if (item?.run === run.key && item.proposeAgain) {
      const { proposeAgain } = item;
      item.run = item.proposeAgain = undefined;
      item = proposeAgain();
    }
    const found =
      !item && (minimizeReading(thread.kind, thread.kind.fromInterrupt?.(interrupt), thread.report) ?? repeated);
    if (found) item = proposeOnce(thread, source, nextPlace(run, source), found, run.key);
    for (const key of keys) thread.asked.set(key, item);
    if (!item?.step) continue;
    taken.add(item);
    const [first, ...others] = keys.map(fingerprint);
    Object.assign(item.step, { interrupt: first, interruptAliases: others });
  }
}

/** Hands each answer in a request's `resume` to the proposal that its interrupt asked about. */
export function readResume(thread: Thread, input: RunRequest) {
  const before = thread.resumed;
  thread.resumed = resumedIn(input);
  for (const { key, payload } of thread.resumed) {
    const proposal = (thread.asked.get(key) ?? thread.newest.get(callIdIn(payload))?.at(-1))?.proposal;
    if (proposal)
      thread.onAnswer?.(
        proposal,
        payload,
        before.some((earlier) => earlier.key === key),
      );
    else if (!thread.asked.has(key) && [...thread.asked.values()].some(Boolean))
      thread.report(unreadable(thread.kind.name, "answer", "it names none of the pending interrupts"));
  }
}
