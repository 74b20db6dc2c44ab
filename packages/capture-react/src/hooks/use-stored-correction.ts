import type { Action } from "@overrule/core";
import { useEffect, useState } from "react";
import { useRecorded, useRecorder } from "../provider.tsx";
import type { DecisionState } from "./use-decision.ts";

/**
 * The person's decision on a case, where only the runtime knows that it is a correction with no reason. A page that
 * has reloaded has lost the proposal, and perhaps the decision too: `isResumed` says that they had begun a reason.
 */
export function useStoredCorrection(
  { kind: { name: kind }, caseId, proposed, decided }: DecisionState,
  isResumed: boolean,
) {
  const { client, signedIn } = useRecorder();
  const mayAsk = useRecorded(({ uploader, cases }) => uploader.mayCapture() && !cases.ofCase(kind, caseId)?.asked);
  const lastSent = useRecorded(({ uploader }) => uploader.delivery().lastSent);
  const isNeeded = mayAsk && (decided ? !proposed : isResumed);
  const about = JSON.stringify([kind, caseId, decided]);
  const [stored, setStored] = useState<{ about: string; decided: Action | null }>();

  // The runtime knows only once the decision is delivered.
  useEffect(() => {
    if (!isNeeded) return;
    let isCurrent = true;
    client("POST /v1/me/unexplained", { ...signedIn, kind, caseId }).then(
      ({ decided }) => isCurrent && setStored({ about, decided }),
      // The next delivery asks again.
      () => {},
    );
    return () => {
      isCurrent = false;
    };
  }, [client, signedIn, kind, caseId, about, isNeeded, lastSent]);

  const found = isNeeded && stored?.about === about && stored.decided;
  return found && (decided ?? found).decision === found.decision ? found : undefined;
}
