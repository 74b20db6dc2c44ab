import type { Kind } from "@overrule/core";
import { useEffect, useSyncExternalStore } from "react";
import type { z } from "zod";
import { useRecorder } from "../provider.tsx";
import type { OpenCase } from "../recorder/recorder.ts";

export type Decision<K extends Kind = Kind> = ReturnType<typeof useDecision<K>>;

/** The agent's proposal for a case, and the calls that record what the person does about it. */
export function useDecision<K extends Kind>(kind: K, open: OpenCase) {
  type Action = z.infer<K["action"]>;
  const recorder = useRecorder();
  const snapshot = () => recorder.stateOf(kind.name, open.id);
  const { proposal, decided } = useSyncExternalStore(recorder.subscribe, snapshot, snapshot);
  useEffect(() => recorder.show(kind.name, open.id), [recorder, kind.name, open.id]);

  return {
    kind,
    proposed: proposal?.proposed as Action | undefined,
    /** The agent's explanation, where the kind's `proposal` reads one. */
    rationale: proposal?.rationale,
    /** The lessons that the agent was handed, with why each matched. */
    recalled: proposal?.recall?.lessons ?? [],
    decided: decided as Action | undefined,
    /** Records that the person took one of the kind's declared steps. */
    step: (name: keyof NonNullable<K["steps"]> & string) => recorder.step(kind, open, name),
    accept: () => recorder.decide(kind, open, proposal?.proposed),
    override: (action: Action, why?: { reason?: string; oneOff?: boolean }) => recorder.decide(kind, open, action, why),
  };
}
