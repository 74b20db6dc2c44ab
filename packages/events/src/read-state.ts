import { fingerprint, plainId } from "@overrule/language";
import { sameFinding } from "./shared-state.ts";
import type { Thread } from "./thread.ts";

/** A change that the agent made to shared state is one step, however often its run is replayed. */
export function readAgentsState({ state, seen, trail }: Thread, runId: string, next: unknown) {
  const values = state.take(next);
  const id = values && plainId(`${runId}:state:${fingerprint(JSON.stringify(values))}`);
  if (!id || seen.has(id)) return;
  seen.set(id, {});
  trail.addAgents({ id, by: "agent", type: "state", values });
}

/** A change that the person made is a step too, and a decision where it changes the proposal. */
export function readPersonsState({ state, inState, trail, listener, report, lastRunId }: Thread, next: unknown) {
  const before = state.found();
  const values = state.take(next);
  if (values) {
    const id = plainId(`${lastRunId}:edit:${Object.keys(values)}`);
    trail.addPersons({ id, by: "person", type: "state", values });
  }
  if (!inState) return;
  state.report(report);
  const found = state.found();
  const sameCase = (found?.caseId ?? inState.caseId) === inState.caseId;
  if (found && !found.partial && before && sameCase && !sameFinding(before, found))
    listener.onEdit?.(inState, found.proposed);
}
