import type { Kind, Reading } from "@overrule/core";
import {
  type Action,
  argumentsIn,
  asName,
  asNumber,
  asObject,
  MAX_TEXT_LENGTH,
  minimizeAction,
  type OnUnreadable,
  onMistyped,
  type Step,
  sameAction,
  sameValue,
  type TraceInput,
  unreadable,
} from "@overrule/core";
import { plainId } from "@overrule/language";
import type { RecallNote } from "./recall-note.ts";

/** The agent's half of a trace, already minimized. */
export interface Proposal {
  /** Deterministic: the browser, the server and a replay of the events all compute the same id. */
  id: string;
  /** The id of the tool call or interrupt that carries it. */
  source: string;
  kind: string;
  caseId?: string;
  proposed: Action;
  rationale?: string;
  /** Set if a parameter could not be read, so it is unknown whether a person kept it. */
  partial?: boolean;
  /** The arguments as the agent wrote them, to tell what an answer repeats from what it changes. Never stored. */
  written?: unknown;
  recall?: RecallNote;
  /** The reader keeps these up to date: a tool's result can come after the proposal. */
  steps: Step[];
}

/**
 * `source` is the id of the tool call or interrupt that carries the proposal. Since those ids are reused, a trace's
 * id goes on with `~` and the call's place in its run, or with `~@` and its message where the run is not known.
 */
export const proposalId = (threadId: string, source: string) => plainId(`${threadId}:${source}`);

/** The suffix of the ids of a shared-state proposal and its step. */
export const IN_STATE = ":state";

export const halfOf = ({ recall, source, partial, written, ...proposal }: Proposal): TraceInput => ({
  ...proposal,
  ...recallInTrace(recall),
});

/** What a trace keeps of a recall. */
export const recallInTrace = (recall: Proposal["recall"]) => ({
  recalled: recall?.lessons.slice(0, 100).map(({ id, version }) => ({ id, version })),
  holdout: recall?.holdout?.length ? recall.holdout.slice(0, 100) : undefined,
});

export type Found = Pick<Proposal, "proposed" | "caseId" | "rationale" | "partial" | "written">;

/** Minimizes a mapping's result. Undefined if it contains no action of the kind. */
export function minimizeReading(
  kind: Kind,
  reading: Reading | null | undefined | false,
  report?: OnUnreadable,
  written?: unknown,
): Found | undefined {
  if (!reading) return undefined;
  const { action, caseId, rationale } = reading;
  let partial: true | undefined;
  const proposed = minimizeAction(
    kind.spec,
    action,
    onMistyped(kind.name, "proposal", (error) => {
      partial = true;
      report?.(error);
    }),
  );
  if (!proposed && !partial) report?.(unreadable(kind.name, "proposal", "it names no decision"));
  return (
    proposed && {
      proposed,
      partial,
      written: written ?? action,
      caseId: asName(asNumber(caseId) === undefined ? caseId : `${caseId}`),
      rationale: typeof rationale === "string" ? rationale.slice(0, MAX_TEXT_LENGTH) : undefined,
    }
  );
}

export const readArguments = (kind: Kind, args: Record<string, unknown>) =>
  kind.fromTool ? kind.fromTool(args) : { action: args };

/** The proposal in a call of the kind's tool, from its arguments or their text. */
export function proposalInCall(kind: Kind, written: unknown, report?: OnUnreadable) {
  const args = typeof written === "string" ? argumentsIn(written) : asObject(written);
  try {
    if (args) return minimizeReading(kind, readArguments(kind, args), report, args);
  } catch {
    // The mapping's own error may quote the arguments.
  }
  report?.(unreadable(kind.name, "proposal", args ? "`fromTool` threw" : "its arguments are not one JSON object"));
}

export function readState(kind: Kind, state: unknown, report?: OnUnreadable) {
  // State is empty at first and filled in piece by piece, so it may lack a decision, and a mapping may throw.
  try {
    return minimizeReading(kind, kind.fromState?.(state), (error) => error.unreadable.field && report?.(error));
  } catch {}
}

/** Whether a whole action differs from the proposal only by a missing parameter, and so would pass for an acceptance. */
export const onlyClears = (proposed: Action, action: Action) =>
  sameAction(proposed, action) && !identical(action, { ...proposed, ...action });

/** Stricter than `sameAction`: a parameter that was added or cleared is a change. Both must be minimized. */
export const identical = (a: Action | null | undefined, b: Action | null | undefined) =>
  Object.keys({ ...a, ...b }).every((name) => sameValue(a?.[name], b?.[name]));
