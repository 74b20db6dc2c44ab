// The ways in which a wrapped tool's call waits for a person, other than a framework's approval hook on the tool.
import { type CallReview, isUnreadable } from "@overrule/core";
import { isObject, readReview } from "@overrule/events";
import { type Link, withStoreTimeout } from "../link.ts";
import { ANSWER_NOT_STORED } from "../stored-proposals.ts";
import { reportUnreadable } from "../unreadable.ts";
import { mayAct } from "./acting.ts";
import { checkCall, settleCheck } from "./check-call.ts";
import type { Conversation } from "./conversation.ts";
import { storeReviewWithRetry } from "./review.ts";
import type { Invocation } from "./run-tool.ts";
import { storeCalls } from "./store-calls.ts";

/** What a handler was resumed with, or why that is unknown. */
export type Resumed = { answer: unknown } | { problem: string };

/** None of these steps rejects. During an AG-UI run they do nothing, since its events show the pauses. */
export function createPauseSteps(linkOf: () => Link, conversation: Conversation) {
  const { agent } = conversation;
  const newest = ({ id = "", name }: Invocation) =>
    conversation.watched ? undefined : conversation.own.findLast((call) => call.id === id && call.name === name);

  return {
    /** Stores a call that the model has made, because the framework may now hold it for a person without saying so. */
    async mayWait(invocation: Invocation) {
      const [link, { id, name, input, messages }] = [linkOf(), invocation];
      if (conversation.watched || !isObject(input) || !mayAct(link, agent, name)) return;
      const known = newest(invocation);
      const isOpen = known && known.answeredAt === undefined && !known.seenBy.has("wrapper");
      const call = isOpen ? known : conversation.observe("model", { id, name, arguments: input, messages });
      // A stored proposal never changes, so it must have the arguments as the tool's schema left them.
      Object.assign(call, { arguments: input, mayWait: true });
      const checked = await checkCall(link, conversation, call);
      if (checked) await settleCheck(link, conversation, call, checked);
      await withStoreTimeout(storeCalls(link, conversation, [call]));
    },

    /** The handler threw, so a call that `mayWait` stored waits no longer. */
    async failed(invocation: Invocation) {
      const call = newest(invocation);
      if (call?.mayWait) await withStoreTimeout(storeCalls(linkOf(), conversation, [call]));
    },

    /** The handler has paused the run itself to ask a person. Returns whether the call now counts as waiting. */
    async paused(invocation: Invocation) {
      const call = newest(invocation);
      if (!call || !mayAct(linkOf(), agent, call.name)) return false;
      if (call.repeats) return true;
      call.asked ??= { id: call.id };
      await withStoreTimeout(storeCalls(linkOf(), conversation, [call]));
      return true;
    },

    /** The handler has run again with that person's answer. Whatever it returned, it did not run unasked. */
    async resumed(invocation: Invocation, given: Resumed) {
      const [link, call] = [linkOf(), newest(invocation)];
      if (!call || call.repeats || !mayAct(link, agent, call.name)) return;
      const { threadId, options } = conversation;
      call.repeats = { id: call.id, name: call.name, arguments: call.arguments, isApproved: false };
      if ("problem" in given) return link.onFailure(ANSWER_NOT_STORED, new Error(given.problem));
      try {
        const review = readReview(agent.name, given.answer, call, true);
        if (!review) return;
        if (review.outcome === "rejected") conversation.finish(call, { failed: true, byServer: true });
        const about = { threadId, callId: call.id, subject: options.subject, names: options.names };
        const whole = { ...about, ...review, messages: invocation.messages } as CallReview;
        await withStoreTimeout(storeReviewWithRetry(link, agent.name, whole));
      } catch (error) {
        if (isUnreadable(error)) await reportUnreadable(link, error);
        else link.onFailure(ANSWER_NOT_STORED, error);
      }
    },
  };
}

export type PauseSteps = ReturnType<typeof createPauseSteps>;
