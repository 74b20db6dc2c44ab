import { type BaseEvent, EventType } from "@ag-ui/client";
import { type Attempt, callOf, parsed, type StoredProposal } from "@overrule/core";
import { callsIn, LEGACY_INTERRUPT, newestCalls, proposalId, type RunRequest } from "@overrule/events";
import { fingerprint } from "@overrule/language";
import type { Link } from "./link.ts";
import { storeWithRetry } from "./store-retry.ts";

export type ResumedRun = ReturnType<typeof createResumedRun>;

/** Four characters tell two answers apart, and are too few to confirm a guess at a reason. */
export const checksumOf = (answer: unknown) => fingerprint(JSON.stringify(parsed(answer)) ?? "").slice(-4);

/** A proposal's step with one attempt. The runtime adds that to those it has. */
export const withAttempt = ({ step }: StoredProposal, attempt?: Attempt) =>
  step && { ...step, attempts: attempt && [attempt] };

/** The half that adds an attempt to a trace, and changes nothing else. */
export const attemptHalf = (kind: string, proposal: StoredProposal, attempt?: Attempt) => ({
  id: proposal.id,
  kind,
  steps: [withAttempt(proposal, attempt) ?? []].flat(),
});

/**
 * Follows the run that a request's answers start. If it fails, that is stored with their proposals, so that any
 * instance can tell a second answer from the answer to a later question.
 */
export function createResumedRun(link: Link, kind: string, input: RunRequest & { runId?: string }) {
  const own = {
    at: Date.now(),
    run: fingerprint(input.runId ?? ""),
    turn: fingerprint(input.messages.findLast(({ role }) => role === "user")?.id ?? ""),
  };
  const idOf = (callId: unknown) => proposalId(input.threadId, String(callId));
  const carried = new Map<string, [StoredProposal, Attempt]>();
  const withResult = new Set<string>();
  let hasStarted = false;
  let wentOn = false;
  let failure: Attempt["failed"];

  /** A run that gave a call's result has acted on its answer, whatever happened afterwards. */
  const failureFor = ({ id }: StoredProposal) => (wentOn || withResult.has(callOf(id)) ? undefined : failure);

  return {
    ...own,
    failureFor,

    /** Whether the request's last calls include the proposal's. */
    isLastCall({ id }: StoredProposal) {
      const last = input.messages.findLast(({ toolCalls }) => toolCalls?.length);
      return callsIn(last ? [last] : []).some((call) => idOf(call.id) === callOf(id));
    },

    /** Whether the request has a result for the proposal's call. */
    hasResult: ({ id }: StoredProposal) =>
      newestCalls(input.messages).some((call) => idOf(call.id) === callOf(id) && call.results.length > 0),

    /** The attempt of an answer that this run is to act on. */
    carry(proposal: StoredProposal, answer: string, revision?: number) {
      if (!proposal.step) return undefined;
      const attempt = { ...own, answer, revision, failed: failureFor(proposal) };
      carried.set(proposal.id, [proposal, attempt]);
      return attempt;
    },

    read({ type, name, toolCallId }: BaseEvent) {
      hasStarted = true;
      if (type === EventType.RUN_ERROR) failure = "error";
      else if (type === EventType.TOOL_CALL_RESULT) withResult.add(idOf(toolCallId));
      else if (type === EventType.RUN_FINISHED || name === LEGACY_INTERRUPT) wentOn = true;
    },

    /** The events have ended. `answers` is the first attempt at storing the request's answers. Never rejects. */
    async end(answers: Promise<unknown>) {
      failure ??= hasStarted ? "dropped" : "error";
      await answers;
      const traces = [...carried.values()].flatMap(([proposal, attempt]) => {
        const failed = !attempt.failed && failureFor(proposal);
        return failed ? attemptHalf(kind, proposal, Object.assign(attempt, { failed })) : [];
      });
      if (traces.length > 0)
        await storeWithRetry(link, "The run's failure was not stored", (client) =>
          client("POST /v1/traces", { traces }),
        );
    },
  };
}
