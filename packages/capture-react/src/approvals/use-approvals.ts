import { useContext, useLayoutEffect, useSyncExternalStore } from "react";
import { AgentsContext, useRecorder } from "../provider.tsx";
import { approvalStoreOf, type RunCall } from "./approval-store.ts";
import type { AgentSource, RunParameters } from "./frameworks.ts";

export interface ApprovalOptions {
  /**
   * Carries out a call that the person approved or edited, where the page does that and not the agent. If it throws,
   * the call stays open. It is not called for an interrupt, whose call the agent runs itself.
   */
  onRun?: RunCall;
  /**
   * What you give a plain AG-UI agent's `runAgent`. The run that carries an answer repeats the last run's parameters,
   * and takes these after a reload, when there was none.
   */
  runParameters?: Pick<RunParameters, "tools" | "context" | "forwardedProps">;
}

/** The store, which follows the provider's `agents`, or else `found`, for as long as the component is mounted. */
export function useApprovalStore(found?: AgentSource) {
  const store = approvalStoreOf(useRecorder());
  const agents = (useContext(AgentsContext) as AgentSource | AgentSource[] | undefined) ?? found;
  useLayoutEffect(() => {
    const stops = [agents ?? []].flat().map(store.watch);
    return () => {
      for (const stop of stops) stop();
    };
  }, [store, agents]);
  useLayoutEffect(() => void store.reviews.deliver(), [store]);
  return store;
}

/** The calls that wait for the person or were stopped, each with `decide`, and what became of earlier decisions. */
export function useApprovals({ onRun, runParameters }: ApprovalOptions = {}) {
  const store = useApprovalStore();
  useLayoutEffect(() => {
    if (runParameters) for (const thread of store.threads()) thread.assumeInput(runParameters);
  });
  const isMounted = useSyncExternalStore(store.subscribe, store.version, () => 0) > 0;
  const failed = isMounted ? store.threads().filter((thread) => thread.error() !== undefined) : [];
  return {
    approvals: isMounted ? store.approvals(onRun) : [],
    /** Why the run that carried an answer failed, so that the agent may not have it. */
    runError: failed[0]?.error(),
    /** Starts that run again. */
    retry() {
      for (const thread of failed) thread.retry();
    },
    /** How many decisions Overrule has not taken yet. They are tried again, also on the next visit. */
    unsent: store.reviews.counts.unsent,
    /** How many it has refused. The provider's `onError` has the causes. */
    refused: store.reviews.counts.refused,
  };
}
