import type { Kind } from "../kind/define.ts";
import { minimize, minimizeAction } from "../kind/minimize.ts";
import { type Action, type Facts, LONGEST_TEXT, MOST_STEPS, type Step, type TraceInput } from "../trace/trace.ts";
import { asRecallNote, RECALL_NOTE, type RecallNote } from "./recall-note.ts";

/** The fields of AG-UI's events that are read here. Chunk events are expanded by the AG-UI client first. */
export interface StreamEvent {
  type: string;
  runId?: string;
  toolCallId?: string;
  toolCallName?: string;
  delta?: unknown;
  content?: unknown;
  snapshot?: unknown;
  name?: string;
  value?: unknown;
}

/** The agent's half of a trace, already minimized. */
export interface Proposal {
  /** The same for the browser and the server, and when the events are replayed. */
  id: string;
  kind: string;
  caseId?: string;
  proposed: Action;
  rationale?: string;
  recall?: RecallNote;
  steps: Step[];
}

export const halfOf = ({ recall, ...proposal }: Proposal): TraceInput => ({
  ...proposal,
  recalled: recall?.lessons.map(({ id, version }) => ({ id, version })),
});

interface Listener {
  onStep?(step: Step): void;
  onProposal(proposal: Proposal): void;
}

/** Reads one thread's events and reports each proposal with the agent's steps that led to it. */
export function createThreadReader(threadId: string, kinds: readonly Kind[], listener: Listener) {
  const stateFields = kinds.flatMap((kind) => kind.spec.state);
  const streaming = new Map<string, { kind: Kind; args: string }>();
  let steps: Step[] = [];
  let notes: RecallNote[] = [];
  let runId = "";
  let stateChanges = 0;

  function addStep(step: Step) {
    if (steps.some(({ id }) => id === step.id)) return;
    steps = [...steps.slice(1 - MOST_STEPS / 2), step];
    listener.onStep?.(step);
  }

  function addStateChange(values: Facts) {
    addStep({ id: `${runId}:state:${stateChanges++}`, by: "agent", type: "state", values });
  }

  function addNote(value: unknown) {
    const note = asRecallNote(value);
    if (note) notes = [...notes.slice(-MOST_STEPS), note];
  }

  function propose(callId: string, kind: Kind, args: Record<string, unknown>) {
    const read = kind.proposal?.(args) ?? { action: args };
    const proposed = minimizeAction(kind.spec, read.action);
    if (!proposed) return;
    const named = typeof read.caseId === "string" || typeof read.caseId === "number" ? String(read.caseId) : undefined;
    const recall = notes.findLast((note) => note.kind === kind.name && note.caseId === (named ?? note.caseId));
    addStep({ id: callId, by: "agent", type: "proposal", name: proposed.decision });
    const rationale = typeof read.rationale === "string" ? read.rationale.slice(0, LONGEST_TEXT) : undefined;
    const caseId = named ?? recall?.caseId;
    listener.onProposal({ id: `${threadId}:${callId}`, kind: kind.name, caseId, proposed, rationale, recall, steps });
    steps = [];
  }

  return function read(event: StreamEvent) {
    const callId = event.toolCallId ?? "";
    const call = streaming.get(callId);
    switch (event.type) {
      case "RUN_STARTED":
        runId = event.runId ?? "";
        stateChanges = 0;
        streaming.clear();
        break;
      case "TOOL_CALL_START": {
        const kind = kinds.find(({ tool }) => tool === event.toolCallName);
        if (kind) streaming.set(callId, { kind, args: "" });
        else addStep({ id: callId, by: "agent", type: "tool", name: event.toolCallName, status: "called" });
        break;
      }
      case "TOOL_CALL_ARGS":
        if (call) call.args += event.delta;
        break;
      case "TOOL_CALL_END": {
        streaming.delete(callId);
        const args = call && parseObject(call.args);
        if (args) propose(callId, call.kind, args);
        break;
      }
      case "TOOL_CALL_RESULT":
        steps = steps.map((step) => (step.id === callId ? { ...step, status: "done" } : step));
        addNote(parseObject(event.content)?.[RECALL_NOTE]);
        break;
      case "CUSTOM":
        if (event.name === RECALL_NOTE) addNote(event.value);
        break;
      case "STATE_SNAPSHOT":
        // CopilotKit opens every thread with an empty snapshot, which is no change.
        if (Object.keys(event.snapshot ?? {}).length > 0) addStateChange(minimize(stateFields, event.snapshot));
        break;
      case "STATE_DELTA": {
        const patch = event.delta as { path: string; value?: unknown }[];
        addStateChange(
          minimize(stateFields, Object.fromEntries(patch.map(({ path, value }) => [path.slice(1), value]))),
        );
        break;
      }
    }
  };
}

function parseObject(json: unknown): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(json as string);
    return typeof value === "object" && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}
