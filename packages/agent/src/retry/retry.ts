import type { CheckResult } from "@overrule/core";
import type { Call } from "../run-checks.ts";

export interface RetryOption {
  /**
   * When a proposal contradicts a `verify` or `gate` lesson, the agent gets the objection and one chance to propose
   * again. Set this to false to flag or stop the first proposal at once.
   */
  retry?: boolean;
}

export type Objected = CheckResult & { retry: NonNullable<CheckResult["retry"]> };

export const offersRetry = (check: CheckResult | undefined): check is Objected => !!check?.retry;

/** What a kind or an agent supplies so that its proposals can be sent back. */
export interface Retrier {
  /** Whether a tool's calls are proposals that a lesson may object to. Never rejects. */
  covers(tool: string): Promise<boolean>;
  /** Undefined for a call that must not be sent back, whatever the lessons say. Never rejects. */
  check(call: Call): Promise<CheckResult | undefined>;
  /** Takes all of an attempt's calls back, and holds the next proposals to the objections. */
  sendBack(calls: readonly { call: Call; check: CheckResult | undefined }[]): void;
  /** Whether the second attempt has a proposal for every case of the first. */
  isAboutSameCases?(first: readonly Call[], second: readonly Call[]): Promise<boolean>;
  /** The second attempt is discarded, so the first goes on as if it had not been sent back. */
  restore(): void;
  /** The second attempt could not be had. */
  onFailure(error: unknown): void;
}

export const RETRY_FAILED = "The second attempt failed, so the first stands";

const NOT_RUN =
  "Not carried out, because another call in this step was sent back. Call it again if it is still needed.";

/**
 * Checks the calls of an attempt, none of which has run. If the agent should try again, it gives each call's result and
 * the means to judge the second attempt.
 */
export async function sendBack(retrier: Retrier, calls: readonly Call[]) {
  const coveredAmong = async (some: readonly Call[]) => {
    const covered = await Promise.all(some.map(({ name }) => retrier.covers(name)));
    return some.filter((_, index) => covered[index]);
  };
  const proposals = await coveredAmong(calls);
  const checked = await Promise.all(
    calls.map(async (call) => ({ call, check: proposals.includes(call) ? await retrier.check(call) : undefined })),
  );
  const objected = checked.map(({ check }) => check).filter(offersRetry);
  // A call that goes to a person anyway must not be lost with the rest of its attempt.
  if (objected.length === 0 || checked.some(({ check }) => check?.outcome === "stopped" && !check.retry))
    return undefined;
  retrier.sendBack(checked);

  return {
    results: checked.map(({ call, check }) => ({ call, text: check?.retry?.text ?? NOT_RUN })),

    /**
     * Whether the second attempt replaces the first. It does not if it drops a proposal that was only to be changed,
     * or if it adds proposals under a gate, which could split an amount that the gate limits.
     */
    async accepts(second: readonly Call[]) {
      if ((await retrier.isAboutSameCases?.(proposals, second)) === false) return false;
      const count = (await coveredAmong(second)).length;
      const withdrawable = checked.filter(({ call, check }) => {
        // An agent that called both a tool and the one to use instead need only drop the first.
        const isReplaced = count > 0 && !second.some(({ name }) => name === call.name);
        const mayWithdraw = check?.retry?.mayWithdraw && (check.outcome === "flagged" || second.length > 0);
        return offersRetry(check) && (isReplaced || mayWithdraw);
      });
      const isGated = objected.some(({ outcome }) => outcome === "stopped");
      return count >= proposals.length - withdrawable.length && (!isGated || count <= proposals.length);
    },
  };
}

/** The part of a check that the trace of the second attempt keeps. */
export const asFirstAttempt = (proposed: { decision: string }, { objections }: CheckResult) => ({
  proposed,
  objections: objections.map(({ cause, lesson }) => ({
    cause,
    lesson: lesson && { id: lesson.id, version: lesson.version },
  })),
});
