import type { Action, Kind, Step } from "@overrule/core";
import { minimize, type OnUnreadable, onMistyped, Recent, toolFields } from "@overrule/core";
import { plainId } from "@overrule/language";
import type { Resumed } from "./interrupts.ts";
import { type Found, type Proposal, proposalId } from "./proposal.ts";
import { asRecallNote, type CheckNote, type RecallNote, STOPPED } from "./recall-note.ts";
import { createStateFollower } from "./shared-state.ts";
import type { OnArguments } from "./tool-calls.ts";
import { createTrail } from "./trail.ts";

export interface Listener {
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

/** By call or interrupt id, the sightings of the newest run that used it. */
export type NewestSightings = Map<string | undefined, Sighting[]>;

const REMEMBERED = 1000;

/**
 * What is known of one thread for one kind.
 *
 * Models reuse call ids, so a call is identified by its id, its run and its place in that run, all of which a replay
 * repeats. An answer belongs to the newest call with its id.
 */
export const createThread = (
  id: string,
  kind: Kind,
  listener: Listener,
  newest: NewestSightings = new Recent(REMEMBERED),
) => ({
  id,
  kind,
  listener,
  newest,
  trail: createTrail(listener.onStep),
  state: createStateFollower(kind),
  report: ((error) => listener.onUnreadable?.(error)) as OnUnreadable,
  /** Everything that has been read, by an id that a replay repeats. */
  seen: new Recent<string | undefined, Sighting>(REMEMBERED),
  /** What was recalled, by case. The latest is also under `undefined`. */
  notes: new Recent<string | undefined, RecallNote>(50),
  /** The pending interrupts, by each key that an answer may use. */
  asked: new Map<string, Sighting | undefined>(),
  /** The ids of the messages that have been read. An old answer must not answer a new call with the same id. */
  messageIds: new Set<string | undefined>(),
  /** The answers to interrupts in the latest request. */
  resumed: [] as Resumed[],
  /** The proposal that shared state holds. */
  inState: undefined as Proposal | undefined,
  lastRunId: "",
});

export type Thread = ReturnType<typeof createThread>;

/** One run in a thread. */
export interface Run {
  /** The fingerprint of its id. */
  key: string;
  /** The answers to interrupts with which it started. */
  resumed: Resumed[];
  /** How often it has used each call or interrupt id. */
  counts: Map<string, number>;
}

/** What tells the next call with this id from every other in the thread. */
export function nextPlace({ key, counts }: Run, source: string) {
  const count = counts.get(source) ?? 0;
  counts.set(source, count + 1);
  return `~${key}-${count}`;
}

export const isKindsTool = ({ tool }: Kind, name: string) => name === tool || name === STOPPED + tool;

export function addNote({ kind, notes }: Thread, value: unknown) {
  const note = asRecallNote(value);
  if (note?.kind === kind.name) notes.set(note.caseId, note).set(undefined, note);
}

/** Keeps the declared fields of a tool's arguments or result on its step. */
export function addValues({ kind, report }: Thread, step: Step, source: unknown) {
  const values = minimize(toolFields(kind.spec, step.name), source, onMistyped(kind.name, "step", report));
  if (Object.keys(values).length > 0) step.values = { ...step.values, ...values };
}

/** Makes a sighting the newest under its `source`, after those of the same run. */
export function track({ newest, seen }: Thread, source: string, id: string, sighting: Sighting, run?: string) {
  const isBeside = (other: Sighting) =>
    other !== sighting && other.run === run && other.step?.type === sighting.step?.type;
  newest.set(source, [...(newest.get(source) ?? []).filter(isBeside), sighting]);
  seen.set(id, sighting);
  return Object.assign(sighting, { run });
}

/** Takes the proposal's place among the steps now. Its action may be a while in coming. */
export function beginProposal(thread: Thread, source: string, id: string, run?: string) {
  const step: Step = { id: plainId(source), by: "agent", type: "proposal" };
  const steps = thread.trail.branch(step);
  const sighting = track(thread, source, id, { step }, run);
  function propose(found: Found) {
    step.name = found.proposed.decision;
    if (found.partial) step.status = "failed";
    const recall = thread.notes.get(found.caseId);
    const caseId = found.caseId ?? recall?.caseId;
    const proposal = { ...found, id, source, kind: thread.kind.name, caseId, recall, steps };
    thread.listener.onProposal(proposal);
    return track(thread, source, id, Object.assign(sighting, { found, proposal }), run);
  }
  return { sighting, propose };
}

export function proposeOnce(thread: Thread, source: string, place: string, found: Found, run?: string) {
  const id = proposalId(thread.id, source) + place;
  return thread.seen.get(id) ?? beginProposal(thread, source, id, run).propose(found);
}
