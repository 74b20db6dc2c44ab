import { useEffect, useState } from "react";
import { type TypedReason, typedReason } from "../delivery/typed-reasons.ts";
import { useRecorder } from "../provider.tsx";
import { useCapturing } from "./use-capturing.ts";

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
  const stored = typedReason(uploader, name);
  const [read, setRead] = useState<{ name: string; typed?: TypedReason }>();
  // Read again on a decision: a reason typed on the card also serves one made by the host's own buttons.
  useEffect(() => {
    if (!capturing) return;
    let isCurrent = true;
    void stored.read().then((typed) => isCurrent && setRead({ name, typed }));
    return () => {
      isCurrent = false;
    };
  }, [uploader, name, capturing, decided]);

  return {
    restored: capturing && read?.name === name ? read.typed : undefined,
    keep: stored.keep,
    discard() {
      setRead(undefined);
      void stored.discard();
    },
  };
}
