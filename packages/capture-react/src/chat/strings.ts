import { useStrings } from "../components/strings.ts";

/** Separate from the other strings, so that a page without these components does not bundle them. */
const ENGLISH = {
  chatConsent: "Chat capture",
  chatConsentQuestion: "May the agent also learn from what you tell it in the chat?",
  chatKept:
    "Kept: each message in which you correct or instruct the agent, and the request that it was about, with names and contact details removed. Reviewers see them with your name. The rest of the chat is not kept. You can withdraw at any time.",
  allowChat: "Allow chat capture",
  declineChat: "Not the chat",
  chatConsentGiven: "Your corrections in the chat help the agent learn.",
  chatConsentNotGiven: "Your chat messages are not captured.",
  withdrawChat: "Stop chat capture",
  changeChat: "Allow it",

  teach: "Teach",
  teachQuestion: "What should the agent do from now on?",
  teachKept: (request: string | undefined, hasEarlier?: boolean) =>
    `A reviewer sees this with your name${request ? `, and with the request “${request.length > 120 ? `${request.slice(0, 120)}…` : request}”` : ""}${request && hasEarlier ? " or, if that only followed up on one, the earlier request" : ""}. Other names and contact details are removed.`,
  sendTeaching: "Send for review",
  notOwnWords: "Quoted or copied text cannot teach the agent. Say it in your own words.",
};

export type ChatStrings = typeof ENGLISH;

export const useChatStrings = () => ({ ...ENGLISH, ...useStrings() });
