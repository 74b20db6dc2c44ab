import { type Kind, minimizeAction } from "@overrule/core";
import { intentOf } from "../check.ts";
import type { Link } from "../link.ts";
import type { Call, RunChecks } from "../run-checks.ts";
import { firstAttemptsOf } from "./first-attempts.ts";
import { asFirstAttempt, offersRetry, RETRY_FAILED, type Retrier } from "./retry.ts";

/** Sends back the calls of a kind's tool, during one run or one step of a model. */
export function kindRetrier(link: Link, kind: Kind, checks: RunChecks): Retrier {
  const attempts = firstAttemptsOf(link, kind);
  // What an earlier step or run sent back has been answered.
  attempts.clear();
  const cases = new Map<Call, string | undefined>();
  return {
    covers: async (tool) => tool === kind.tool && (await checks.enforcement).level !== "advise",

    async check(call) {
      const found = await checks.call(call);
      cases.set(call, found?.caseId);
      // A model middleware further in has given this case its second attempt.
      return attempts.has(found?.caseId) ? undefined : found?.check;
    },

    sendBack(calls) {
      for (const { call, check } of calls) {
        const proposed = offersRetry(check) && minimizeAction(kind.spec, intentOf(kind, call.args)?.proposed);
        if (check && proposed) attempts.set(cases.get(call), asFirstAttempt(proposed, check));
      }
    },

    restore: () => attempts.clear(),
    onFailure: (error) => link.onFailure(RETRY_FAILED, error),
  };
}
