import { useEffect, useState } from "react";
import { createTypedReasons, type TypedReason, type TypedReasons } from "../delivery/typed-reasons.ts";
import { isCapturing } from "../delivery/uploader.ts";
import { useRecorder } from "../provider.tsx";
import type { Recorder } from "../recorder/recorder.ts";
import { useCapturing } from "./use-capturing.ts";

/** Separate from the recorder, so that a page without the components does not bundle this code. */
const stores = new WeakMap<Recorder["uploader"], TypedReasons>();

function storeOf(uploader: Recorder["uploader"]) {
  const store =
    stores.get(uploader) ?? createTypedReasons(uploader.owner, () => isCapturing(uploader.delivery().consent));
  stores.set(uploader, store);
  return store;
}

/** Keeps the reason that is being typed for a case. `restored` is what was there on mounting, or on the last decision. */
export function useTypedReason({
  kind,
  caseId,
  decided,
}: {
  kind: { name: string };
  caseId: string;
  decided?: object;
}) {
  const { uploader } = useRecorder();
  const capturing = useCapturing();
  const name = JSON.stringify([kind.name, caseId]);
  const [read, setRead] = useState<{ name: string; typed?: TypedReason }>();
  // Read again on a decision: a reason typed on the card also serves one made by the host's own buttons.
  useEffect(() => {
    if (!capturing) return;
    let isCurrent = true;
    void storeOf(uploader)
      .read(name)
      .then((typed) => isCurrent && setRead({ name, typed }));
    return () => {
      isCurrent = false;
    };
  }, [uploader, name, capturing, decided]);

  return {
    restored: capturing && read?.name === name ? read.typed : undefined,
    keep: (typed: TypedReason) => void storeOf(uploader).keep(name, typed),
    discard() {
      setRead(undefined);
      void storeOf(uploader).discard(name);
    },
  };
}
