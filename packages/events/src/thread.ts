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
  onUnreadable: OnUnreadable;
  /** Each step at the moment that it begins. */
  onStep?(step: Step): void;
  /** A tool message or a `resume` payload, for `readAnswer`. `isAgain`: its interrupt had been answered already. */
  onAnswer?(proposal: Proposal, content: unknown, isAgain?: boolean): void;
  onCheck?(proposal: Proposal, check: CheckNote): void;
  /** The person changed a proposal where it stands, in shared state. */
  onEdit?(proposal: Proposal, action: Action): void;
}

/** One observed call, interrupt or state change. */
export interface TrackedItem {
  /** The last run that announced it. */
  run?: string;
  step?: Step;
  found?: Found;
  proposal?: Proposal;
  /** Set until the call's arguments are complete. */
  onArguments?: OnArguments;
  /** It has its result, so a tool message for it is history and not a new answer. */
  closed?: boolean;
  /**
   * Set if a resumed run re-announced the call. If that run then asks a person about it, it was a
   * new call after all.
   */
  proposeAgain?(): TrackedItem;
}

/** The items of the newest run that used each call or interrupt id. */
export type NewestItems = Map<string | undefined, TrackedItem[]>;

const MAX_TRACKED = 1000;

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
  newest: NewestItems = new Recent(MAX_TRACKED),
) => ({
  ...listener,
  id,
  kind,
  newest,
  trail: createTrail(listener.onStep),
  state: createStateFollower(kind, listener.onUnreadable),
  report: listener.onUnreadable,
  /** Everything that has been read, by an id that a replay repeats. */
  seen: new Recent<string | undefined, TrackedItem>(MAX_TRACKED),
  /** What was recalled, by case. The latest is also under `undefined`. */
  notes: new Recent<string | undefined, RecallNote>(50),
  /** The pending interrupts, by each key that an answer may use. */
  asked: new Map<string, TrackedItem | undefined>(),
  /** The ids of the messages that have been read. An old answer must not answer a new call with the same id. */
  messageIds: new Set<string | undefined>(),
  /** The answers to interrupts in the latest request, until the agent asks anew. */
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

/** The id suffix that distinguishes the next call with this id from all others in the thread. */
export function nextPlace({ key, counts }: Run, source: string) {
  const count = counts.get(source) ?? 0;
  counts.set(source, count + 1);
  return `~${key}-${count}`;
}

export const isKindsTool = ({ tool }: Kind, name: string) => name === tool || name === STOPPED + tool;

export function addNote(thread: Thread, value: unknown) {
  const note = asRecallNote(value);
  if (note?.kind === thread.kind.name) thread.notes.set(note.caseId, note).set(undefined, note);
}

/** Keeps the declared fields of a tool's arguments or result on its step. */
export function addValues(thread: Thread, step: Step, source: unknown) {
  const values = minimize(
    toolFields(thread.kind.spec, step.name),
    source,
    onMistyped(thread.kind.name, "step", thread.report),
  );
  if (Object.keys(values).length > 0) step.values = { ...step.values, ...values };
}

/** Records an item as the newest under its `source`, after any others from the same run. */
export function track(thread: Thread, source: string, id: string, item: TrackedItem, run?: string) {
  const isBeside = (other: TrackedItem) => other !== item && other.run === run && other.step?.type === item.step?.type;
  thread.newest.set(source, [...(thread.newest.get(source) ?? []).filter(isBeside), item]);
  thread.seen.set(id, item);
  return Object.assign(item, { run });
}

/** Reserves the proposal's position among the steps now, since its action may arrive later. */
export function beginProposal(thread: Thread, source: string, id: string, run?: string) {
  const step: Step = { id: plainId(source), by: "agent", type: "proposal" };
  const steps = thread.trail.branch(step);
  const item = track(thread, source, id, { step }, run);
  function propose(found: Found) {
    step.name = found.proposed.decision;
    if (found.partial) step.status = "failed";
    const recall = thread.notes.get(found.caseId);
    const caseId = found.caseId ?? recall?.caseId;
    const proposal = { ...found, id, source, kind: thread.kind.name, caseId, recall, steps };
    thread.onProposal(proposal);
    return track(thread, source, id, Object.assign(item, { found, proposal }), run);
  }
  return { item, propose };
}

export function proposeOnce(thread: Thread, source: string, place: string, found: Found, run?: string) {
  const id = proposalId(thread.id, source) + place;
  return thread.seen.get(id) ?? beginProposal(thread, source, id, run).propose(found);
}
