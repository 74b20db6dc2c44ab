import { useEffect, useState } from "react";
import { isCapturing } from "../delivery/courier.ts";
import { createTypedReasons, type TypedReason, type TypedReasons } from "../delivery/typed-reasons.ts";
import { useRecorder } from "../provider.tsx";
import type { Recorder } from "../recorder/recorder.ts";
import { useCapturing } from "./use-capturing.ts";
import type { DecisionState } from "./use-decision.ts";

/** Apart from the recorder, so that a page without the components does not carry them. */
const stores = new WeakMap<Recorder["courier"], TypedReasons>();

function storeOf(courier: Recorder["courier"]) {
  const store = stores.get(courier) ?? createTypedReasons(courier.owner, () => isCapturing(courier.delivery().consent));
  stores.set(courier, store);
  return store;
}

/** Keeps the reason that is being typed for a case. `restored` is what was there on mounting, or on the last decision. */
export function useTypedReason({ kind, caseId, decided }: Pick<DecisionState, "kind" | "caseId" | "decided">) {
  const { courier } = useRecorder();
  const capturing = useCapturing();
  const name = JSON.stringify([kind.name, caseId]);
  const [read, setRead] = useState<{ name: string; typed?: TypedReason }>();
  // Read again on a decision: a reason typed on the card also serves one made by the host's own buttons.
  useEffect(() => {
    if (!capturing) return;
    void storeOf(courier)
      .read(name)
      .then((typed) => setRead({ name, typed }));
  }, [courier, name, capturing, decided]);

  return {
    restored: capturing && read?.name === name ? read.typed : undefined,
    keep: (typed: TypedReason) => void storeOf(courier).keep(name, typed),
    discard() {
      setRead(undefined);
      void storeOf(courier).discard(name);
    },
  };
}
