import { capitalized, counted, inWords } from "@overrule/language";
import { useStrings } from "../components/strings.ts";

const nameInWords = (name: string) => inWords(name.replaceAll("-", " "));

const ENGLISH = {
  tool: (name: string) => capitalized(nameInWords(name)),
  argument: (name: string) => capitalized(nameInWords(name)).replace(/\b[Ii]d(s?)\b/g, "ID$1"),
  none: "None",

  approvals: "Approvals",
  callsWaiting: (count: number) => `${counted(count, "call waits", "calls wait")} for you.`,
  wantsTo: "The agent wants to",
  triedTo: "The agent tried to",
  approve: "Approve",
  approveAnyway: "Approve anyway",
  approveEdit: "Approve with changes",
  reject: "Reject",
  otherTool: "Use another tool",
  toolToUse: "Tool to use instead",
  useTool: (tool: string) => `${tool} instead`,
  dismiss: "Dismiss",
  whyReject: "Why reject it? (optional)",

  adviceReject: "The lessons advise against this call.",
  adviceEdit: "The lessons advise a change",
  adviceSwap: (tool: string) => `The lessons advise: ${tool} instead`,
  followAdvice: "Follow the advice",

  outcome: (outcome: "accepted" | "rejected" | "edited", tool: string) =>
    `${{ accepted: "Approved", rejected: "Rejected", edited: "Changed" }[outcome]}: ${tool}.`,
  held: "It is sent once the other calls are answered.",
  answeredElsewhere: "You have already answered this, in another tab or before a reload.",
  answerAgain: "Answer it again",
  runFailed: (error: string) => `The agent may not have your answer: ${error}`,
  tryAgain: "Try again",
  unsent: (count: number) =>
    `${counted(count, "decision is", "decisions are")} not saved for learning yet. This browser will keep trying.`,
  notRecorded: (count: number) => `${counted(count, "decision")} could not be saved for learning.`,

  notANumber: "Enter a number.",
  notWhole: "Enter a whole number.",
  notADate: "Enter a date and time.",
  atLeast: (limit: number) => `Enter ${limit} or more.`,
  atMost: (limit: number) => `Enter ${limit} or less.`,
  above: (limit: number) => `Enter more than ${limit}.`,
  below: (limit: number) => `Enter less than ${limit}.`,
  tooFew: (limit: number) => `Keep at least ${counted(limit, "item")}.`,
  tooMany: (limit: number) => `Keep at most ${counted(limit, "item")}.`,
};

export type ApprovalStrings = typeof ENGLISH;

export const useApprovalStrings = () => ({ ...ENGLISH, ...useStrings() });

export type AllApprovalStrings = ReturnType<typeof useApprovalStrings>;
