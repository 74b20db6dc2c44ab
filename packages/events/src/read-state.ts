import { unreadable } from "@overrule/core";
import { fingerprint, plainId } from "@overrule/language";
import { onlyClears } from "./proposal.ts";
import { sameFinding } from "./shared-state.ts";
import type { Thread } from "./thread.ts";

/** A change that the agent made to shared state is one step, however often its run is replayed. */
export function readAgentsState(thread: Thread, runId: string, next: unknown) {
  const values = thread.state.take(next);
  const id = values && plainId(`${runId}:state:${fingerprint(JSON.stringify(values))}`);
  if (!id || thread.seen.has(id)) return;
  thread.seen.set(id, {});
  thread.trail.add({ id, by: "agent", type: "state", values });
}

/** A change that the person made is a step too, and a decision where it changes the proposal. */
export function readPersonsState(thread: Thread, next: unknown) {
  const before = thread.state.found();
  const values = thread.state.take(next);
  if (values) {
    const id = plainId(`${thread.lastRunId}:edit:${Object.keys(values)}`);
    thread.trail.add({ id, by: "person", type: "state", values });
  }
  if (!thread.inState) return;
  thread.state.report();
  const found = thread.state.found();
  const sameCase = (found?.caseId ?? thread.inState.caseId) === thread.inState.caseId;
  if (!found || found.partial || !before || !sameCase || sameFinding(before, found)) return;
  if (onlyClears(thread.inState.proposed, found.proposed))
    thread.report(unreadable(thread.kind.name, "answer", "it clears a parameter"));
  else thread.onEdit?.(thread.inState, found.proposed);
}
