import { type Kind, minimizeAction } from "@overrule/core";
import { intentOf } from "../check.ts";
import type { Link } from "../link.ts";
import type { Call, RunChecks } from "../run-checks.ts";
import { firstAttemptsOf } from "./first-attempts.ts";
import { asFirstAttempt, offersRetry, RETRY_FAILED, type Retrier } from "./retry.ts";

/** Sends back the calls of a kind's tool, during one run or one step of a model. */
export function kindRetrier(link: Link, kind: Kind, checks: RunChecks): Retrier {
  const attempts = firstAttemptsOf(link, kind);
  const { runsCase } = checks;
  // Only what an earlier step of this run sent back is over. Another run may be waiting for its second attempt.
  for (const [caseId, sent] of attempts) if (sent.isAnswered && sent.runsCase === runsCase) attempts.delete(caseId);
  const cases = new Map<Call, string | undefined>();
  const own: (string | undefined)[] = [];

  async function caseOf({ name, args }: Call) {
    const intent = name === kind.tool && intentOf(kind, args);
    return intent ? [(await checks.caseOf(intent.caseId))?.caseId ?? intent.caseId] : [];
  }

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
        if (!check || !proposed) continue;
        attempts.set(cases.get(call), { attempt: asFirstAttempt(proposed, check), runsCase });
        own.push(cases.get(call));
      }
    },

    async isAboutSameCases(first, second) {
      const [before, after] = await Promise.all(
        [first, second].map(async (calls) => (await Promise.all(calls.map(caseOf))).flat()),
      );
      return !!before?.every((caseId) => after?.includes(caseId));
    },

    restore() {
      for (const caseId of own) attempts.delete(caseId);
    },
    onFailure: (error) => link.onFailure(RETRY_FAILED, error),
  };
}
