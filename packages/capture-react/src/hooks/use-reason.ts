import type { Kind } from "@overrule/core";
import { useRecorded } from "../provider.tsx";
import { useCapturing } from "./use-capturing.ts";
import type { DecisionState } from "./use-decision.ts";

/** Whether to ask the person why, their recent reasons for this kind, and the calls that answer. */
export function useReason<K extends Kind>({ kind, unexplained, explain, skipReason }: DecisionState<K>) {
  const capturing = useCapturing();
  const recent = useRecorded(({ uploader }) => uploader.recentReasons()?.[kind.name]);
  return { asking: capturing && unexplained, recent: recent ?? [], give: explain, skip: skipReason };
}
