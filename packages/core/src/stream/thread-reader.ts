import type { Interrupt, Kind } from "../kind/define.ts";
import { minimize } from "../kind/minimize.ts";
import { toolFields } from "../kind/spec.ts";
import { nameSchema } from "../names.ts";
import { fingerprint, plainId } from "../trace/fingerprint.ts";
import type { Action, Step } from "../trace/trace.ts";
import { editIn } from "./answer.ts";
import { questionsIn, type Resumed, resumedIn } from "./interrupts.ts";
import { asObject, objectsIn, parsed } from "./json.ts";
import { type Found, minimizeReading, type Proposal, proposalId, proposalInCall } from "./proposal.ts";
import { asRecallNote, type CheckNote, RECALL_NOTE, type RecallNote, STOPPED } from "./recall-note.ts";
import { Recent } from "./recent.ts";
import { callIdIn, type Message, newestCalls, type RunRequest } from "./request.ts";
import { createRunReader } from "./run-reader.ts";
import { createStateFollower, sameFinding } from "./shared-state.ts";
import type { OnArguments } from "./tool-calls.ts";
import { createTrail } from "./trail.ts";
import { type OnUnreadable, onMistyped, unreadable } from "./unreadable.ts";

interface Listener {
  onProposal(proposal: Proposal): void;
  onUnreadable?: OnUnreadable;
  /** Each step at the moment that it begins. */
  onStep?(step: Step): void;
  /** A tool message or a `resume` payload, for `readAnswer`. */
  onAnswer?(proposal: Proposal, content: unknown): void;
  onCheck?(proposal: Proposal, check: CheckNote): void;
  /** The person changed a proposal where it stands, in shared state. */
  onEdit?(proposal: Proposal, action: Action): void;
}

/** One call, interrupt or change of state. */
export interface Sighting {
  /** The last run that announced it. */
  run?: string;
  step?: Step;
  found?: Found;
  proposal?: Proposal;
  /** Until the call's arguments are whole. */
  onArguments?: OnArguments;
  /** It has its result, so a tool message for it is history and not a new answer. */
  closed?: boolean;
  /** A resumed run announced it again. If that run asks a person about it, it was a new call after all. */
  proposeAgain?(): Sighting;
}

const REMEMBERED = 1000;

export type ThreadReader = ReturnType<typeof createThreadReader>;

/**
 * Reads one thread for one kind: the agent's proposals, the steps that led to each, and the person's answers.
 *
 * Models reuse call ids, so a call is identified by its id, its run and its place in that run, all of which a replay
 * repeats. An answer belongs to the newest call with its id.
 */
export function createThreadReader(
  threadId: string,
  kind: Kind,
  listener: Listener,
  /** By call or interrupt id, those of the newest run that used it. */
  newest: Map<string | undefined, Sighting[]> = new Recent(REMEMBERED),
) {
  const trail = createTrail(listener.onStep);
  const state = createStateFollower(kind);
  const report: OnUnreadable = (error) => listener.onUnreadable?.(error);
  const seen = new Recent<string | undefined, Sighting>(REMEMBERED);
  const notes = new Recent<string | undefined, RecallNote>(50);
  /** The pending interrupts, by each key that an answer may use. */
  let asked = new Map<string, Sighting | undefined>();
  /** The ids of the messages that have been read. An old answer must not answer a new call with the same id. */
  let messageIds = new Set<string | undefined>();
  let resumed: Resumed[] = [];
  let inState: Proposal | undefined;
  let lastRunId = "";
  const isOwn = (name: string) => name === kind.tool || name === STOPPED + kind.tool;

  function addNote(value: unknown) {
    const note = asRecallNote(value);
    if (note?.kind === kind.name) notes.set(note.caseId, note).set(undefined, note);
  }

  function track(source: string, id: string, sighting: Sighting, run?: string) {
    const isBeside = (other: Sighting) =>
      other !== sighting && other.run === run && other.step?.type === sighting.step?.type;
    newest.set(source, [...(newest.get(source) ?? []).filter(isBeside), sighting]);
    seen.set(id, sighting);
    return Object.assign(sighting, { run });
  }

  /** Takes the proposal's place among the steps now. Its action may be a while in coming. */
  function beginProposal(source: string, id: string, run?: string) {
    const step: Step = { id: plainId(source), by: "agent", type: "proposal" };
    const steps = trail.branch(step);
    const sighting = track(source, id, { step }, run);
    function propose(found: Found) {
      step.name = found.proposed.decision;
      if (found.partial) step.status = "failed";
      const recall = notes.get(found.caseId);
      const caseId = found.caseId ?? recall?.caseId;
      const proposal = { ...found, id, source, kind: kind.name, caseId, recall, steps };
      listener.onProposal(proposal);
      return track(source, id, Object.assign(sighting, { found, proposal }), run);
    }
    return { sighting, propose };
  }

  function proposeOnce(source: string, place: string, found: Found, run?: string) {
    const id = proposalId(threadId, source) + place;
    return seen.get(id) ?? beginProposal(source, id, run).propose(found);
  }

  function addValues(step: Step, source: unknown) {
    const values = minimize(toolFields(kind.spec, step.name), source, onMistyped(kind.name, "step", report));
    if (Object.keys(values).length > 0) step.values = { ...step.values, ...values };
  }

  /** `by` says whose word a result for a proposal is: a person's answer, the agent's own tool, or a record of either. */
  function finishCall({ id, toolCallId, content, error }: Omit<Message, "role">, by: "person" | "agent" | "history") {
    if (id && messageIds.has(id) && by !== "agent") return;
    messageIds.add(id);
    const sighting = newest.get(toolCallId)?.find(({ closed }) => !closed);
    if (!sighting) return;
    const { step, proposal } = sighting;
    sighting.closed = true;
    if (step?.type === "tool") {
      step.status = error ? "failed" : "done";
      const result = asObject(parsed(content));
      addValues(step, result);
      addNote(result?.[RECALL_NOTE]);
    } else if (by === "agent" && step && !step.interrupt) step.status = "done";
    else if (by === "person" && proposal && !error) listener.onAnswer?.(proposal, content);
  }

  function finishCalls(messages: readonly Message[], by: "person" | "history") {
    for (const { results } of newestCalls(messages)) for (const result of results) finishCall(result, by);
    messageIds = new Set(messages.map(({ id }) => id));
  }

  /** Messages that were restored, not written just now. A call of the kind's tool with no result is still open. */
  function history(messages: readonly Message[], run?: string) {
    for (const { id, message, calls, results } of newestCalls(messages)) {
      const written = calls.flatMap((call) => (isOwn(call.name) ? objectsIn(call.arguments) : []));
      const before = newest.get(id) ?? [];
      for (const args of written.slice(results.length).slice(-calls.length)) {
        const key = `${proposalId(threadId, id)}~@${fingerprint(message?.id + JSON.stringify(args))}`;
        // A snapshot may catch a call halfway through its arguments.
        if (!asObject(args) || seen.has(key)) continue;
        const found = proposalInCall(kind, args);
        const known = before.find(
          (call) => sameFinding(call.found, found) && (call.run === run || messageIds.has(message?.id)),
        );
        if (known) seen.set(key, known);
        else {
          const { propose } = beginProposal(id, key, run);
          if (proposalInCall(kind, args, report)) propose(found as Found);
        }
      }
    }
    finishCalls(messages, "history");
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
    if (inState) state.report(report);
    if (inState && found && !found.partial && before && sameCase && !sameFinding(before, found))
      listener.onEdit?.(inState, found.proposed);
  }

  function run() {
    let run = "";
    let resumes = resumed;
    let counts = new Map<string, number>();
    function nextPlace(source: string) {
      const count = counts.get(source) ?? 0;
      counts.set(source, count + 1);
      return `~${run}-${count}`;
    }

    /** Agents announce a call again when a run resumes, with the person's edits, and when they resend its message. */
    function repeats(call: Sighting, found: Found, messageId?: string) {
      const same = sameFinding(call.found, found);
      if (call.run === run) return same && !call.closed;
      const edited = call.found && call.found.caseId === found.caseId && resumes.some(({ payload }) => editIn(payload));
      return edited || (same && (resumes.length > 0 || (messageId && messageIds.has(messageId))));
    }

    function startCall(source: string, name: string, messageId?: string): OnArguments | undefined {
      const place = nextPlace(source);
      const id = proposalId(threadId, source) + place;
      const before = newest.get(source) ?? [];
      let sighting = seen.get(id);
      if (sighting) track(source, id, sighting, run);
      else if (isOwn(name)) {
        const begun = beginProposal(source, id, run);
        sighting = begun.sighting;
        sighting.onArguments = (args) => {
          begun.sighting.onArguments = undefined;
          const found = proposalInCall(kind, args, report);
          const known = found && before.find((call) => repeats(call, found, messageId));
          if (!known) return found && begun.propose(found);
          newest.set(source, before);
          track(source, id, known, run).proposeAgain = resumes[0] && (() => begun.propose(found));
        };
      } else {
        const step: Step = { id: plainId(source) + place, by: "agent", type: "tool", status: "called" };
        step.name = nameSchema.safeParse(name).data;
        trail.addAgents(step);
        sighting = track(source, id, { step, onArguments: (args) => sighting?.closed || addValues(step, args) }, run);
      }
      return sighting.onArguments;
    }

    function finish(interrupts: readonly Interrupt[], shared?: string) {
      state.report(report);
      if (interrupts.length > 0) asked = new Map();
      const taken = new Set<Sighting>();
      for (const { interrupt, keys, call } of questionsIn(interrupts)) {
        const source = shared ?? interrupt.id;
        const repeated = kind.tool && call?.name === kind.tool ? proposalInCall(kind, call.args) : undefined;
        // LangChain names a call only by its arguments.
        const calls =
          repeated && !interrupt.toolCallId
            ? [...newest.values()].flat().filter((each) => sameFinding(each.found, repeated))
            : (newest.get(interrupt.toolCallId ?? interrupt.id) ?? []);
        const waiting = calls.filter((each) => each.found && !taken.has(each) && (each.proposeAgain || !each.closed));
        let sighting =
          waiting.find((each) => each.run === run) ?? (interrupt.toolCallId || repeated ? waiting.at(-1) : undefined);
        if (sighting?.run === run && sighting.proposeAgain) {
          const { proposeAgain } = sighting;
          sighting.run = sighting.proposeAgain = undefined;
          sighting = proposeAgain();
        }
        const found = !sighting && (minimizeReading(kind, kind.fromInterrupt?.(interrupt), report) ?? repeated);
        if (found) sighting = proposeOnce(source, nextPlace(source), found, run);
        for (const key of keys) asked.set(key, sighting);
        if (!sighting?.step) continue;
        taken.add(sighting);
        const [first, ...others] = keys.map(fingerprint);
        Object.assign(sighting.step, { interrupt: first, interruptAliases: others });
      }
    }

    return createRunReader({
      startCall,
      addNote,
      finish,
      found: state.found,
      history: (messages) => history(messages, run),
      result(event) {
        finishCall({ ...event, id: event.messageId }, "agent");
        for (const call of newest.get(event.toolCallId) ?? []) Object.assign(call, { run, proposeAgain: undefined });
      },
      addCheck(note) {
        const proposal = note.kind === kind.name && (seen.get(note.id) ?? newest.get(note.source)?.at(-1))?.proposal;
        if (proposal) listener.onCheck?.(proposal, note);
        return !!proposal;
      },
      proposeState(source, found) {
        inState = proposeOnce(source, "", found).proposal;
      },
      start(runId, input) {
        lastRunId = runId;
        run = fingerprint(runId);
        counts = new Map();
        // A run that is replayed goes on from where it broke off.
        if (!seen.has(run)) trail.startAnew();
        seen.set(run, {});
        if (!input) return;
        resumes = resumedIn(input);
        if (input.state) state.take(input.state);
        for (const message of input.messages ?? []) finishCall(message, "history");
      },
      changeState(runId, next) {
        const values = state.take(next);
        const id = values && plainId(`${runId}:state:${fingerprint(JSON.stringify(values))}`);
        if (!id || seen.has(id)) return;
        seen.set(id, {});
        trail.addAgents({ id, by: "agent", type: "state", values });
      },
    });
  }

  return {
    run,
    history,
    personsState,
    toolMessage: (message: Omit<Message, "role">) => finishCall(message, "person"),

    awaits: (callId: string) => newest.get(callId)?.some(({ closed }) => !closed),

    /** The person's side of a request: their change to the state, their tool messages and their `resume`. */
    request(input: RunRequest) {
      personsState(input.state ?? {});
      resumed = resumedIn(input);
      for (const { key, payload } of resumed) {
        const proposal = (asked.get(key) ?? newest.get(callIdIn(payload))?.at(-1))?.proposal;
        if (proposal) listener.onAnswer?.(proposal, payload);
        else if (!asked.has(key) && [...asked.values()].some(Boolean))
          report(unreadable(kind.name, "answer", "it names none of the pending interrupts"));
      }
      finishCalls(input.messages, "person");
    },
  };
}
