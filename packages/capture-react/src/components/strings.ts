import { describeStep, type Field, type KindSpec, labelOf } from "@overrule/core";
import { capitalized, inWords } from "@overrule/language";
import { useContext } from "react";
import type { ApprovalStrings } from "../approvals/strings.ts";
import type { InstructionStrings } from "../chat/instruction-list.tsx";
import type { ChatStrings } from "../chat/strings.ts";
import type { PreferenceStrings } from "../preferences/strings.ts";
import { StringsContext } from "../provider.tsx";
import type { VoiceStrings } from "../voice/voice-input.tsx";
import { actionInWords, allOf, choiceInWords } from "./action-in-words.ts";

const TRACE_FIELDS: Record<string, string> = {
  id: "Trace",
  caseId: "Case",
  capturedFor: "Decided by",
  names: "Names to remove, never stored",
  rationale: "The agent’s explanation",
  recalled: "Lessons used",
  oneOff: "Just this once",
  missedSteps: "To check first",
  drafted: "Of the draft, only",
  edit: "Of your text, only",
};

const changes = (count: number) => `${count} ${count === 1 ? "change" : "changes"}`;

const ENGLISH = {
  action: actionInWords,
  field: (field: Field) => capitalized(labelOf(field)),
  choice: (choice: string) => capitalized(choiceInWords(choice)),
  step: (name: string, kind: KindSpec) => capitalized(describeStep(kind, name)),
  yes: "Yes",
  no: "No",
  unset: "Not set",
  add: "Add",
  remove: "Remove",

  proposal: "The agent’s proposal",
  proposes: "The agent proposes",
  accept: "Accept",
  acceptAnyway: "Accept anyway",
  edit: "Edit",
  instead: (action: string) => `${capitalized(action)} instead`,
  checkFirst: "Right, but check first…",
  missedSteps: "What should the agent do first?",
  back: "Back",
  decided: (action: string) => `You decided: ${action}`,
  undo: "Undo",
  offline: "The server cannot be reached. Check your connection and try again.",
  otherDecider: "Someone else has signed in, so nothing was changed. Reload the page.",
  proposalWithdrawn: "This proposal rested on a lesson that is now off. Decide it yourself.",
  askAgain: "Ask the agent again",

  reason: "Your reason",
  why: (action: string) => `Why ${action}? (optional)`,
  whyEdit: "Why the change? (optional)",
  recentReasons: "Recent reasons",
  oneOff: "Just this once: do not learn from it",
  saveReason: "Save reason",
  skip: "Skip",
  reasonSaved: "Thank you. That is now part of the decision.",

  consent: "Capture",
  consentQuestion: "May the agent learn from your decisions?",
  kept: (facts: string[]) =>
    `Kept: your name, the agent’s proposal, your decision and reason, the steps taken, and the case’s ${allOf(["id", ...(facts[0] ? facts : ["numbers", "dates", "categories"])])}. This does not cover chat messages. You can withdraw at any time.`,
  allow: "Allow capture",
  notNow: "Not now",
  consentGiven: "Your decisions help the agent learn.",
  consentNotGiven: "Your decisions are not captured.",
  whatIsKept: "What is kept",
  withdraw: "Withdraw consent",
  change: "Change",
  failed: "That could not be saved. Try again.",

  indicator: "What is sent",
  capturing: "Capture is on",
  notCapturing: "Capture is off",
  waiting: (count: number) => `${changes(count)} waiting`,
  unreachable: "The server cannot be reached. They are kept in this browser, and tried again.",
  signedOut: "Sign in again to send them.",
  otherPerson: "Someone else has signed in. They are kept until you sign in again.",
  refused: (count: number) => `The server refused ${changes(count)}.`,
  willBeSent: "Sent when you decide, with your decision and reason",
  waitingToBeSent: "Waiting to be sent",
  more: (count: number) => `And ${count} more.`,
  lastSent: "Last sent",
  nothingToSend: "Nothing is waiting to be sent.",
  redacted: "Names, addresses, contact details and card numbers are removed from text before it is stored.",
  judged: (facts: string[]) =>
    `The server adds ${allOf(facts)}. It reads the case’s text for that, and keeps only the answer.`,
  traceField: (name: string) => TRACE_FIELDS[name] ?? capitalized(inWords(name)),

  flagged: "This goes against a lesson",
  stopped: "Stopped: a person must decide",

  lessonsUsed: "Lessons used",
  lesson: (id: string) => `Lesson ${id}`,
  whyMatched: "Why it matched",
  forget: "Forget this",
  unmute: "Turn it back on",
  suspended: "Suspended for everyone.",
  muted: "Stopped for you, and flagged for review.",
};

export type DecisionStrings = typeof ENGLISH;
export type CaptureStrings = DecisionStrings &
  PreferenceStrings &
  ApprovalStrings &
  ChatStrings &
  InstructionStrings &
  VoiceStrings;

export const useStrings = (): DecisionStrings => ({ ...ENGLISH, ...useContext(StringsContext) });
