import {
  type Action,
  type Case,
  type CheckResult,
  MAX_STEPS,
  type MinimalCase,
  namesIn,
  type Step,
  type TraceInput,
} from "@overrule/core";
import { decisionStep, halfOf, type Proposal, type Why } from "@overrule/events";

/** A trace as the page knows it so far. */
export interface Draft {
  kind: string;
  /** The trace's id, unless a proposal comes before anything is sent. */
  id: string;
  about?: Partial<MinimalCase>;
  /** Each text that the case has had, shared by its drafts. None leaves the page. Empty until the page sees the case. */
  texts: Set<Case["text"]>;
  proposal?: Proposal;
  check?: CheckResult;
  /** The person's steps, apart from their changes to shared state. */
  steps: Step[];
  decided?: Action;
  decidedAt?: string;
  /** The decision was read from an answer to the agent, and not reported by the page. */
  observed?: boolean;
  why: Why;
  /** They skipped the reason prompt, or answered it. */
  asked?: boolean;
  /** Of the last version sent. */
  revision?: number;
  /** Some version of it was made while capture was allowed. */
  sent?: boolean;
  /** The id of the new trace that it became, when it was decided again under new consent. */
  sentAs?: string;
}

export const randomId = () => Math.random().toString(36).slice(2) + Date.now().toString(36);

export const newDraft = (kind: string): Draft => ({
  kind,
  id: `page:${randomId()}`,
  texts: new Set(),
  steps: [],
  why: {},
});

export const withStep = (draft: Draft, step: Step): Draft => ({
  ...draft,
  steps: [...draft.steps.slice(2 - MAX_STEPS / 2), step],
});

/** The step for a decision, or none where it only repeats or adjusts the one that stands. */
export function stepFor(draft: Draft, decided: Action) {
  if (draft.decided?.decision === decided.decision) return undefined;
  return decisionStep(decided, draft.proposal && draft.revision === undefined ? "" : randomId());
}

/** `order` gives the moment at which the page saw each step. Those that are `withheld` are left out. */
export function traceOf(draft: Draft, order: WeakMap<Step, number>, withheld: (step: Step) => boolean): TraceInput {
  const steps = [...(draft.proposal?.steps ?? []), ...draft.steps]
    .filter((step) => !withheld(step))
    .sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
  const trace = {
    kind: draft.kind,
    ...(draft.proposal && halfOf(draft.proposal)),
    id: draft.sentAs ?? draft.id,
    ...draft.about,
    decided: draft.decided,
    ...draft.why,
    steps,
    revision: draft.revision,
    decidedAt: draft.decidedAt,
    // The names to redact, whether the page or the host's server gave them.
    names: namesIn(draft.about?.names, draft.proposal?.recall?.names),
  };
  // A deep copy in the form that will be sent: it has no undefined fields, and later changes cannot affect it.
  return JSON.parse(JSON.stringify(trace));
}
