import {
  type Case,
  type CheckResult,
  type Kind,
  minimizeCase,
  nest,
  onMistyped,
  type Recall,
  sameAction,
} from "@overrule/core";
import type { Why } from "@overrule/events";
import { useEffect, useMemo } from "react";
import type { z } from "zod";
import { useRecorded, useRecorder } from "../provider.tsx";

export interface DecisionState<K extends Kind = Kind> {
  /** The kind that was given. */
  kind: K;
  /** The id of the case that was given. */
  caseId: string;
  /** The id of the case's trace. */
  traceId?: string;
  /** The agent's action. */
  proposed?: z.infer<K["action"]>;
  /** The agent's explanation, where the kind's mapping reads one. */
  rationale?: string;
  /** The lessons that the agent was handed, with why each matched. */
  recalled: Recall["lessons"];
  /** Present where a lesson at `verify` flagged the proposal, or a gate stopped it. */
  checked?: CheckResult;
  /** The person's action. */
  decided?: z.infer<K["action"]>;
  /** The decision is a correction, and the person has not yet been asked why. */
  unexplained: boolean;
  /** Records that the person took one of the kind's declared steps. */
  step(name: StepOf<K>): void;
  /** Records that the person took the proposal. */
  accept(why?: Why<StepOf<K>>): void;
  /** Records what the person did, with or without a proposal. */
  override(action: z.infer<K["action"]>, why?: Why<StepOf<K>>): void;
  /** Adds a reason to the decision already made. */
  explain(why: Why<StepOf<K>>): void;
  /** Stops asking for a reason. */
  skipReason(): void;
  /** Takes the decision back. */
  undo(): void;
}

type StepOf<K extends Kind> = keyof NonNullable<K["steps"]> & string;

const NO_LESSONS: Recall["lessons"] = [];

/** The agent's proposal for a case, and the calls that record what the person does about it. */
export function useDecision<K extends Kind>(kind: K, given: Case): DecisionState<K> {
  const recorder = useRecorder();
  if (!recorder.kinds.some(({ name }) => name === kind.name)) {
    throw new Error(`Add the kind "${kind.name}" to the \`kinds\` of <CaptureProvider>.`);
  }
  const draft = useRecorded(({ cases }) => cases.ofCase(kind.name, given.id));
  const mistyped: Error[] = [];
  const about = minimizeCase(
    kind.spec,
    given,
    onMistyped(kind.name, "case", (error) => mistyped.push(error)),
  );
  // Compared as text, because the host makes a new object on every render.
  useEffect(() => {
    mistyped.forEach(recorder.onError);
    return recorder.cases.show(kind.name, about, given.text);
  }, [recorder, kind.name, JSON.stringify(about), `${mistyped}`, given.text]);

  const { proposal, decided } = draft ?? {};
  const proposed = proposal?.proposed;
  const inHostShape = useMemo(
    () => [proposed, decided].map((action) => action && (nest(kind.spec.parameters, action) as z.infer<K["action"]>)),
    [kind.spec, proposed, decided],
  );
  return {
    ...recorder.forCase(kind, given, proposal),
    kind,
    caseId: String(given.id),
    traceId: draft?.id,
    proposed: inHostShape[0],
    rationale: proposal?.rationale,
    recalled: proposal?.recall?.lessons ?? NO_LESSONS,
    checked: draft?.check,
    decided: inHostShape[1],
    unexplained:
      !!proposed &&
      !!decided &&
      (kind.editable?.differs({ proposed, decided }) ?? !sameAction(proposed, decided)) &&
      !draft?.asked &&
      !recorder.decidedBeforeConsent(draft),
  };
}
