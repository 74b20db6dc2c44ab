import { labelOf } from "@overrule/core";
import { useSyncExternalStore } from "react";
import { useRecorder } from "../provider.tsx";

/** Whether the signed-in person's decisions are captured, what is kept of them, and the calls that change it. */
export function useConsent() {
  const recorder = useRecorder();
  return {
    status: useSyncExternalStore(recorder.subscribe, recorder.consent, recorder.consent),
    facts: [...new Set(recorder.kinds.flatMap((kind) => kind.spec.facts.map(labelOf)))],
    give: () => recorder.setConsent(true),
    withdraw: () => recorder.setConsent(false),
  };
}
