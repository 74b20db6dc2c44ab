import {
  type Action,
  type Case,
  type Kind,
  minimizeAction,
  minimizeCase,
  misnamed,
  misnamedParameter,
  missingFacts,
  onMistyped,
  type Step,
  sameAction,
  unreadable,
} from "@overrule/core";
import { clearsAParameter, minimizeWhy, type Proposal, type Why } from "@overrule/events";
import type { createCases } from "./cases.ts";
import { type Draft, newDraft, randomId, withStep } from "./draft.ts";

interface Recording {
  cases: ReturnType<typeof createCases>;
  decide(draft: Draft, decided: Action, why: Why): void;
  commit(draft: Draft): void;
  onStep(step: Step): Step;
  onError(error: unknown): void;
}

/**
 * The actions of a person on one case. They apply to `seen`, the proposal that was on screen, because the agent may
 * have made another by the time that the host has carried a decision out.
 */
export function caseActions(
  { cases, decide, commit, onStep, onError }: Recording,
  kind: Kind,
  given: Case,
  seen?: Proposal,
) {
  const safely =
    <Args extends unknown[]>(act: (draft: Draft, ...args: Args) => void) =>
    (...args: Args) => {
      try {
        const known = (seen && cases.ofProposal(seen)) ?? cases.ofCase(kind.name, given.id);
        const draft = known ?? newDraft(kind.name);
        const now = minimizeCase(kind.spec, given);
        const asDecided = draft.decided && draft.about?.facts ? draft.about : now;
        // Names may load after the decision, or be gone by the time of its reason.
        const about = { ...asDecided, names: now.names ?? draft.about?.names };
        const current = { ...draft, about };
        draft.texts.add(given.text);
        if (!known) cases.put(current);
        act(current, ...args);
      } catch (error) {
        onError(error);
      }
    };
  const personsStep = (type: Step["type"], name?: string) => onStep({ id: randomId(), by: "person", type, name });
  function override(draft: Draft, action: unknown, why: Why = {}) {
    const { proposal, about } = draft;
    const decided = minimizeAction(kind.spec, action, onMistyped(kind.name, "answer"));
    if (!decided) throw unreadable(kind.name, "answer", "it names no decision");
    const proposed = proposal?.proposed;
    if (proposed?.decision === decided.decision && proposal?.partial)
      throw unreadable(kind.name, "answer", "its proposal was not whole");
    const lost = misnamedParameter(kind.spec, action, { ...about?.facts, ...(proposal?.written as object) }, proposed);
    // If the unreadable change were dropped, the rest would look like an acceptance.
    if (!proposed || sameAction(proposed, decided)) {
      if (lost) throw misnamed(kind.name, lost);
      if (proposed && clearsAParameter(action, proposed))
        throw unreadable(kind.name, "answer", "it clears a parameter");
    }
    if (lost) onError(misnamed(kind.name, lost));
    // The server has the facts where a middleware recalled, or where the page gives only an id.
    if (!proposal?.recall && Object.keys(given)[1]) missingFacts(kind, about?.facts ?? {}).forEach(onError);
    decide(draft, decided, minimizeWhy(kind.spec, why));
  }

  return {
    override: safely(override),
    accept: safely((draft, why?: Why) => {
      if (!draft.proposal) throw new Error(`The case has no "${kind.name}" proposal to accept. Use override().`);
      override(draft, draft.proposal.proposed, why);
    }),
    step: safely((draft, name: string) => {
      if (!kind.spec.steps.some((step) => step.name === name)) {
        throw new Error(`"${name}" is not a step of the kind "${kind.name}". Declare it in \`steps\`.`);
      }
      // A step taken after the decision did not lead to it, so it is not recorded.
      if (!draft.decided && draft.steps.at(-1)?.name !== name)
        cases.put(withStep(draft, personsStep("step", name)), false);
    }),
    explain: safely((draft, given: Why) => {
      const next = { ...draft, why: { ...draft.why, ...minimizeWhy(kind.spec, given) }, asked: true };
      // With no decision on this page, the runtime finds it by the case.
      if (draft.decided || next.why.reason || next.why.oneOff) commit(next);
    }),
    skipReason: safely((draft) => cases.put({ ...draft, asked: true }, false)),
    undo: safely((draft) => {
      commit({ ...withStep(draft, personsStep("undo")), decided: undefined, decidedAt: undefined, why: {} });
    }),
  };
}
