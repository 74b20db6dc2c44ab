import type { CallReview } from "@overrule/core";
import { withoutChat } from "./review-queue.ts";
import { useApprovalStore } from "./use-approvals.ts";

/**
 * Gives the one call that records what a person did through your own buttons: accepted, rejected, edited or undid a
 * call, or made one that the agent never proposed. It neither carries anything out nor answers the agent. `threadId` and
 * `messages` default to those of the provider's agent. It resolves once Overrule has answered, and never rejects.
 */
export function useReview(agent: string | { name: string }) {
  const { threads, reviews } = useApprovalStore();
  return (review: CallReview) => {
    const { threadId, callId } = review;
    const matches = threads()
      .map((thread) => thread.agent)
      .filter((each) => (threadId ? each.threadId === threadId : each.messages.length > 0))
      .filter(
        ({ messages }) => !callId || messages.some(({ toolCalls }) => toolCalls?.some(({ id }) => id === callId)),
      );
    // With several, the facts of another conversation could be taken for this one's.
    const only = matches[1] ? undefined : matches[0];
    return reviews.add({
      ...review,
      agent: typeof agent === "string" ? agent : agent.name,
      threadId: threadId ?? only?.threadId,
      messages: review.messages ?? (only && withoutChat(only.messages)),
    });
  };
}
