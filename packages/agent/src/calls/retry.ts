import type { CheckResult } from "@overrule/core";
import { enforcementOf } from "../levels.ts";
import type { Link } from "../link.ts";
import { objectionResult } from "../retry/objection-result.ts";
import { offersRetry, RETRY_FAILED, type Retrier } from "../retry/retry.ts";
import type { Call } from "../run-checks.ts";
import { mayAct } from "./acting.ts";
import { checkCall, settleCheck, withoutAdvice } from "./check-call.ts";
import type { Conversation, OwnCall } from "./conversation.ts";

/** A call gets one second attempt, and none if a person has just answered it. */
const mayRetry = ({ options }: Conversation, call: OwnCall) =>
  options.retry !== false && !call.firstAttempt && !call.repeats && !call.asked && !call.wasRestored;

/** Sends back an agent's calls before anything has run them. `find` gives the conversation's record of a call. */
export function agentRetrier(link: Link, conversation: Conversation, find: (call: Call) => OwnCall): Retrier {
  let taken: OwnCall[] = [];
  return {
    covers: async (tool) =>
      (await enforcementOf(link, conversation.agent)).level !== "advise" && mayAct(link, conversation.agent, tool),

    async check(given) {
      const call = find(given);
      const check = await checkCall(link, conversation, call);
      return check && (mayRetry(conversation, call) ? check : { ...check, retry: undefined });
    },

    sendBack(calls) {
      taken = calls.map(({ call, check }) => {
        const own = find(call);
        own.objection = offersRetry(check) ? withoutAdvice(check) : undefined;
        return own;
      });
      conversation.takeBack(taken);
    },

    restore: () => conversation.restore(taken),
    onFailure: (error) => link.onFailure(RETRY_FAILED, error),
  };
}

/**
 * The result that sends a wrapped tool's call back, if it is to be. Only during an AG-UI run, whose end shows whether
 * the agent tried again: otherwise a stopped call might never reach a person.
 */
export function sendBackFromWrapper(conversation: Conversation, call: OwnCall, check: CheckResult | undefined) {
  const asksAPerson = conversation.options.humanInTheLoop?.includes(call.name);
  if (!conversation.watched || asksAPerson || !offersRetry(check) || !mayRetry(conversation, call)) return undefined;
  call.objection = withoutAdvice(check);
  conversation.sentBack.push(call);
  return objectionResult(check.retry.text);
}

/**
 * Settles the calls that were sent back and not proposed again, and returns them. One that a gate stopped in a wrapped
 * tool now goes to a person. Any other was withdrawn.
 */
export async function settleSentBack(link: Link, conversation: Conversation) {
  const unanswered = conversation.sentBack.filter((call) => call.objection && !call.isRetried && !call.isSettled);
  for (const call of unanswered) {
    const objection = call.objection as CheckResult;
    call.isSettled = true;
    call.checked = undefined;
    if (objection.outcome === "stopped" && call.seenBy.has("wrapper"))
      await settleCheck(link, conversation, call, objection);
    else call.checked = { ...objection, withdrawn: true };
  }
  return unanswered;
}
