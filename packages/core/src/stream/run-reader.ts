import type { Interrupt } from "../kind/define.ts";
import { LEGACY_INTERRUPT } from "./interrupts.ts";
import { asObject, parsed } from "./json.ts";
import { type Found, IN_STATE } from "./proposal.ts";
import { CHECK_NOTE, type CheckNote, RECALL_NOTE } from "./recall-note.ts";
import type { Message, RunRequest } from "./request.ts";
import { sameFinding } from "./shared-state.ts";
import { createCallAssembler, type OnStart, type StreamEvent } from "./tool-calls.ts";

/** What a run tells its thread. */
interface Thread {
  /** CopilotKit's replay gives each run's request, as `input`. */
  start(runId: string, input?: RunRequest): void;
  startCall: OnStart;
  result(event: StreamEvent): void;
  history(messages: readonly Message[]): void;
  addNote(note: unknown): void;
  /** False where the proposal has not been seen. */
  addCheck(note: CheckNote): boolean;
  /** The run ends. Interrupts of the older sort share one `source`. */
  finish(interrupts: readonly Interrupt[], source?: string): void;
  changeState(runId: string, state: unknown): void;
  /** The action that shared state holds now. */
  found(): Found | undefined;
  proposeState(source: string, found: Found): void;
}

/** Reads the events that answer one request: one run, or many in a replay. Agents may run on a thread side by side. */
export function createRunReader(thread: Thread) {
  let readCalls = createCallAssembler(thread.startCall);
  let runId = "";
  let atStart: Found | undefined;
  /** A proposal in an interrupt or in shared state is made by the run's last event, so its check comes before it. */
  const early: CheckNote[] = [];
  let legacy: Interrupt[] = [];

  function start(event: StreamEvent) {
    readCalls = createCallAssembler(thread.startCall);
    runId = event.runId ?? "";
    legacy = [];
    thread.start(runId, event.input);
    atStart = thread.found();
  }

  function finish(interrupts: readonly Interrupt[] = []) {
    // Only now: while the run goes on, the state may hold a draft.
    const found = thread.found();
    if (found && !sameFinding(atStart, found)) thread.proposeState(runId + IN_STATE, found);
    if (interrupts.length > 0) thread.finish(interrupts);
    else thread.finish(legacy, LEGACY_INTERRUPT);
    early.splice(0).forEach(thread.addCheck);
  }

  return {
    event(event: StreamEvent) {
      const { type, name, value } = event;
      if (type === "RUN_STARTED") return start(event);
      readCalls(event);
      if (type === "TOOL_CALL_RESULT") thread.result(event);
      else if (type === "MESSAGES_SNAPSHOT") thread.history(event.messages ?? []);
      else if (type === "RUN_FINISHED") finish(event.outcome?.interrupts);
      else if (type === "CUSTOM" && name === RECALL_NOTE) thread.addNote(value);
      else if (type === "CUSTOM" && name === CHECK_NOTE && !thread.addCheck(value as CheckNote))
        early.push(value as CheckNote);
      else if (type === "CUSTOM" && name === LEGACY_INTERRUPT)
        legacy.push({ id: String(asObject(event.rawEvent)?.id ?? name), reason: name, metadata: parsed(value) });
    },

    /** The shared state after each of the agent's snapshots and deltas. */
    state: (state: unknown) => thread.changeState(runId, state),
  };
}
