import type { Interrupt } from "@overrule/core";
import { asObject, parsed } from "@overrule/core";
import { fingerprint } from "@overrule/language";
import { LEGACY_INTERRUPT, resumedIn } from "./interrupts.ts";
import { type Found, IN_STATE } from "./proposal.ts";
import { readInterrupts } from "./read-interrupts.ts";
import { readHistory, readResult } from "./read-messages.ts";
import { readAgentsState } from "./read-state.ts";
import { readStreamedCall } from "./read-streamed-call.ts";
import { CHECK_NOTE, type CheckNote, RECALL_NOTE } from "./recall-note.ts";
import { sameFinding } from "./shared-state.ts";
import { addNote, proposeOnce, type Run, type Thread } from "./thread.ts";
import { createCallAssembler, type OnStart, type StreamEvent } from "./tool-calls.ts";

/** Reads the events that answer one request: one run, or many in a replay. Agents may run on a thread side by side. */
export function createRunReader(thread: Thread) {
  const run: Run = { key: "", resumed: thread.resumed, counts: new Map() };
  const onCall: OnStart = (...call) => readStreamedCall(thread, run, ...call);
  let readCalls = createCallAssembler(onCall);
  let runId = "";
  let atStart: Found | undefined;
  /**
   * A proposal in an interrupt or in shared state is only made by the run's last event, so its
   * check arrives first and is kept here.
   */
  const earlyChecks: CheckNote[] = [];
  let legacy: Interrupt[] = [];

  /** CopilotKit's replay gives each run's request, as `input`. */
  function start({ runId: id = "", input }: StreamEvent) {
    readCalls = createCallAssembler(onCall);
    legacy = [];
    thread.lastRunId = runId = id;
    run.key = fingerprint(id);
    run.counts.clear();
    // A run that is replayed goes on from where it broke off.
    if (!thread.seen.has(run.key)) thread.trail.startAnew();
    thread.seen.set(run.key, {});
    if (input) {
      run.resumed = resumedIn(input);
      if (input.state) thread.state.take(input.state);
      for (const message of input.messages ?? []) readResult(thread, message, "history");
    }
    atStart = thread.state.found();
  }

  function addResult(event: StreamEvent) {
    readResult(thread, { ...event, id: event.messageId }, "agent");
    for (const call of thread.newest.get(event.toolCallId) ?? [])
      Object.assign(call, { run: run.key, proposeAgain: undefined });
  }

  /** Returns the proposal that the check belongs to, if it has been seen. */
  function addCheck(note: CheckNote) {
    const proposal =
      note.kind === thread.kind.name && (thread.seen.get(note.id) ?? thread.newest.get(note.source)?.at(-1))?.proposal;
    if (proposal) thread.onCheck?.(proposal, note);
    return proposal;
  }

  function finish(interrupts: readonly Interrupt[] = []) {
    // The state is read only at the end, because it may contain a draft during the run.
    const found = thread.state.found();
    if (found && !sameFinding(atStart, found))
      thread.inState = proposeOnce(thread, runId + IN_STATE, "", found).proposal;
    thread.state.report();
    if (interrupts.length > 0) readInterrupts(thread, run, interrupts);
    else readInterrupts(thread, run, legacy, LEGACY_INTERRUPT);
    earlyChecks.splice(0).forEach(addCheck);
  }

  return {
    event(event: StreamEvent) {
      const { type, name, value } = event;
      if (type === "RUN_STARTED") return start(event);
      readCalls(event);
      if (type === "TOOL_CALL_RESULT") addResult(event);
      else if (type === "MESSAGES_SNAPSHOT") readHistory(thread, event.messages ?? [], run.key);
      else if (type === "RUN_FINISHED") finish(event.outcome?.interrupts);
      else if (type === "CUSTOM" && name === RECALL_NOTE) addNote(thread, value);
      else if (type === "CUSTOM" && name === CHECK_NOTE && !addCheck(value as CheckNote))
        earlyChecks.push(value as CheckNote);
      else if (type === "CUSTOM" && name === LEGACY_INTERRUPT)
        legacy.push({ id: String(asObject(event.rawEvent)?.id ?? name), reason: name, metadata: parsed(value) });
    },

    /** The shared state after each of the agent's snapshots and deltas. */
    state: (next: unknown) => readAgentsState(thread, runId, next),
  };
}
