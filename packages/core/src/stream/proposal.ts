import type { Kind, Reading } from "../kind/define.ts";
import { minimizeAction } from "../kind/minimize.ts";
import { nameSchema } from "../names.ts";
import { plainId } from "../trace/fingerprint.ts";
import { type Action, LONGEST_TEXT, type Step, type TraceInput } from "../trace/trace.ts";
import { asObject, parsed } from "./json.ts";
import type { RecallNote } from "./recall-note.ts";

/** The agent's half of a trace, already minimized. */
export interface Proposal {
  /** The same for the browser and the server, and when the events are replayed. */
  id: string;
  /** The id of the tool call or interrupt that carries it. */
  source: string;
  kind: string;
  caseId?: string;
  proposed: Action;
  rationale?: string;
  recall?: RecallNote;
  /** The reader keeps these up to date: a tool's result can come after the proposal. */
  steps: Step[];
}

/** `source` is the id of the tool call or interrupt that carries the proposal. */
export const proposalId = (threadId: string, source: string) => plainId(`${threadId}:${source}`);

/** How the id of a proposal in shared state ends, and that of its step. */
export const IN_STATE = ":state";

export const halfOf = ({ recall, source, ...proposal }: Proposal): TraceInput => ({
  ...proposal,
  ...recallInTrace(recall),
});

/** What a trace keeps of a recall. */
export const recallInTrace = (recall: Proposal["recall"]) => ({
  recalled: recall?.lessons.slice(0, 100).map(({ id, version }) => ({ id, version })),
  holdout: recall?.holdout?.length ? recall.holdout.slice(0, 100) : undefined,
});

export type Found = Pick<Proposal, "proposed" | "caseId" | "rationale">;

/** What may be kept of a mapping's result, or undefined where it holds no action of the kind. */
export function minimizeReading(kind: Kind, reading: Reading | null | undefined | false): Found | undefined {
  if (!reading) return undefined;
  const { action, caseId, rationale } = reading;
  const proposed = minimizeAction(kind.spec, action);
  return (
    proposed && {
      proposed,
      caseId: nameSchema.safeParse(typeof caseId === "number" ? String(caseId) : caseId).data,
      rationale: typeof rationale === "string" ? rationale.slice(0, LONGEST_TEXT) : undefined,
    }
  );
}

export const readArguments = (kind: Kind, args: Record<string, unknown>) =>
  kind.fromTool ? kind.fromTool(args) : { action: args };

/** The proposal in a call of the kind's tool, from its arguments as they were written. */
export function proposalInCall(kind: Kind, written: string) {
  const args = asObject(parsed(written));
  return args && minimizeReading(kind, readArguments(kind, args));
}

export function readState(kind: Kind, state: unknown) {
  try {
    return minimizeReading(kind, kind.fromState?.(state));
  } catch {
    // State is empty at first and filled in piece by piece, so a mapping that reaches into it will throw.
    return undefined;
  }
}

/** Stricter than `sameAction`: a parameter that was added or cleared is a change. Both must be minimized. */
export const identical = (a: Action | null | undefined, b: Action | null | undefined) =>
  Object.keys({ ...a, ...b }).every((name) => a?.[name] === b?.[name]);
