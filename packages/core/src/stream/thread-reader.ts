import type { Interrupt, Kind } from "../kind/define.ts";
import { minimize } from "../kind/minimize.ts";
import { toolFields } from "../kind/spec.ts";
import { nameSchema } from "../names.ts";
import { fingerprint, plainId } from "../trace/fingerprint.ts";
import type { Action, Step } from "../trace/trace.ts";
import { asObject, parsed } from "./json.ts";
import { type Found, minimizeReading, type Proposal, proposalId, readArguments } from "./proposal.ts";
import { asRecallNote, type CheckNote, RECALL_NOTE, type RecallNote, STOPPED } from "./recall-note.ts";
import { Recent } from "./recent.ts";
import { callIdIn, callsIn, type Message, type RunRequest, resumedIn } from "./request.ts";
import { createRunReader } from "./run-reader.ts";
import { createStateFollower, sameFinding } from "./shared-state.ts";
import type { OnArguments } from "./tool-calls.ts";
import { createTrail } from "./trail.ts";

interface Listener {
  onProposal(proposal: Proposal): void;
  /** Each step at the moment that it begins. */
  onStep?(step: Step): void;
  /** A tool message or a `resume` payload, for `readAnswer`. */
  onAnswer?(proposal: Proposal, content: unknown): void;
  onCheck?(proposal: Proposal, check: CheckNote): void;
  /** The person changed a proposal where it stands, in shared state. */
  onEdit?(proposal: Proposal, action: Action): void;
}

/** A call, an interrupt or a change of state. Whatever is met again under the same id is the same thing. */
interface Sighting {
  step?: Step;
  proposal?: Proposal;
  /** Until the call's arguments are whole. */
  onArguments?: OnArguments;
  /** It has its result, so a tool message for it is history and not a new answer. */
  closed?: boolean;
}

const REMEMBERED = 1000;

export type ThreadReader = ReturnType<typeof createThreadReader>;

/** Reads one thread for one kind: the agent's proposals, the steps that led to each, and the person's answers. */
export function createThreadReader(threadId: string, kind: Kind, listener: Listener) {
  const trail = createTrail(listener.onStep);
  const state = createStateFollower(kind);
  const seen = new Recent<string | undefined, Sighting>(REMEMBERED);
  const interrupted = new Recent<string, Sighting>(REMEMBERED);
  const notes = new Recent<string | undefined, RecallNote>(50);
  let inState: Proposal | undefined;
  let lastRunId = "";
  const isOwn = (name: string) => name === kind.tool || name === STOPPED + kind.tool;

  function addNote(value: unknown) {
    const note = asRecallNote(value);
    if (note?.kind === kind.name) notes.set(note.caseId, note).set(undefined, note);
  }

  /** Takes the proposal's place among the steps now. Its action may be a while in coming. */
  function beginProposal(source: string, sighting: Sighting) {
    const step: Step = { id: plainId(source), by: "agent", type: "proposal" };
    const steps = trail.branch(step);
    sighting.step = step;
    return (found?: Found) => {
      sighting.onArguments = undefined;
      if (!found) return;
      step.name = found.proposed.decision;
      const recall = notes.get(found.caseId);
      const id = proposalId(threadId, source);
      sighting.proposal = {
        ...found,
        id,
        source,
        kind: kind.name,
        caseId: found.caseId ?? recall?.caseId,
        recall,
        steps,
      };
      listener.onProposal(sighting.proposal);
    };
  }

  function proposeOnce(source: string, found?: Found) {
    const sighting = seen.get(source) ?? {};
    if (found && !sighting.proposal) {
      seen.set(source, sighting);
      beginProposal(source, sighting)(found);
    }
    return sighting;
  }

  function addValues(step: Step, source: unknown) {
    const values = minimize(toolFields(kind.spec, step.name), source);
    if (Object.keys(values).length > 0) step.values = { ...step.values, ...values };
  }

  function startCall(id: string, name: string): OnArguments | undefined {
    const known = seen.get(id);
    if (known) return known.onArguments && ((args) => known.onArguments?.(args));
    const sighting: Sighting = {};
    seen.set(id, sighting);
    if (isOwn(name)) {
      const propose = beginProposal(id, sighting);
      sighting.onArguments = (args) => propose(minimizeReading(kind, readArguments(kind, args)));
    } else {
      const step: Step = { id: plainId(id), by: "agent", type: "tool", name: nameSchema.safeParse(name).data };
      trail.addAgents(Object.assign(step, { status: "called" }));
      sighting.step = step;
      if (toolFields(kind.spec, name).length > 0)
        sighting.onArguments = (args) => sighting.closed || addValues(step, args);
    }
    return startCall(id, name);
  }

  /** `by` says whose word a result for a proposal is: a person's answer, the agent's own tool, or a record of either. */
  function finishCall({ toolCallId, content, error }: Omit<Message, "role">, by: "person" | "agent" | "history") {
    const sighting = seen.get(toolCallId);
    if (!sighting?.step || sighting.closed) return;
    const { step, proposal } = sighting;
    sighting.closed = true;
    if (step.type === "tool") {
      step.status = error ? "failed" : "done";
      const result = asObject(parsed(content));
      addValues(step, result);
      addNote(result?.[RECALL_NOTE]);
    } else if (by === "agent" && !step.interrupt) step.status = "done";
    else if (by === "person" && proposal && !error) listener.onAnswer?.(proposal, content);
  }

  function interrupt(given: Interrupt, source = given.id) {
    const call = seen.get(given.toolCallId ?? source);
    const sighting = call?.proposal ? call : proposeOnce(source, minimizeReading(kind, kind.fromInterrupt?.(given)));
    if (!sighting.proposal || !sighting.step) return;
    sighting.step.interrupt = fingerprint(given.id);
    interrupted.set(given.id, sighting);
  }

  /** Messages that were restored, not written just now. A call of the kind's tool with no result is still open. */
  function history(messages: readonly Message[]) {
    const results = new Map(messages.map((message) => [message.toolCallId, message]));
    for (const { id, function: call } of callsIn(messages)) {
      const result = results.get(id);
      const args = !result && isOwn(call.name) && asObject(parsed(call.arguments));
      if (args) startCall(id, call.name)?.(args);
    }
    for (const result of results.values()) finishCall(result, "history");
  }

  function personsState(next: unknown) {
    const before = state.found();
    const values = state.take(next);
    if (values) {
      const id = plainId(`${lastRunId}:edit:${Object.keys(values)}`);
      trail.addPersons({ id, by: "person", type: "state", values });
    }
    const found = state.found();
    const sameCase = (found?.caseId ?? inState?.caseId) === inState?.caseId;
    if (inState && found && before && sameCase && !sameFinding(before, found))
      listener.onEdit?.(inState, found.proposed);
  }

  const run = () =>
    createRunReader({
      startCall,
      addNote,
      history,
      interrupt,
      found: state.found,
      result: (event) => finishCall(event, "agent"),
      addCheck(note) {
        const proposal = note.kind === kind.name && seen.get(note.source)?.proposal;
        if (proposal) listener.onCheck?.(proposal, note);
        return !!proposal;
      },
      proposeState(source, found) {
        inState = proposeOnce(source, found).proposal;
      },
      start(runId, input) {
        lastRunId = runId;
        // A run that is replayed goes on from where it broke off.
        if (!seen.has(`run ${runId}`)) trail.startAnew();
        seen.set(`run ${runId}`, {});
        if (input?.state) state.take(input.state);
        for (const message of input?.messages ?? []) finishCall(message, "history");
      },
      changeState(runId, next) {
        const values = state.take(next);
        const id = values && plainId(`${runId}:state:${fingerprint(JSON.stringify(values))}`);
        if (!id || seen.has(id)) return;
        seen.set(id, {});
        trail.addAgents({ id, by: "agent", type: "state", values });
      },
    });

  return {
    run,
    history,
    personsState,
    toolMessage: (message: Omit<Message, "role">) => finishCall(message, "person"),

    /** The person's side of a request: their change to the state, their tool messages and their `resume`. */
    request(input: RunRequest) {
      personsState(input.state ?? {});
      for (const { interruptId, payload } of resumedIn(input)) {
        const { proposal } = interrupted.get(interruptId) ?? seen.get(callIdIn(payload)) ?? {};
        if (proposal) listener.onAnswer?.(proposal, payload);
      }
      for (const message of input.messages) finishCall(message, "person");
    },

    /** On a server. A call that the request names may be forged, so it is no proposal when the agent repeats it. */
    distrust(input: RunRequest) {
      const named = [
        ...callsIn(input.messages).map(({ id }) => id),
        ...resumedIn(input).map(({ payload }) => callIdIn(payload)),
      ];
      for (const id of named) if (id) seen.set(id, {});
    },
  };
}
