import { capitalized, inWords } from "@overrule/language";
import type { Draft, Grounds } from "../lesson/lesson.ts";
import type { Flag } from "./flag.ts";
import type { Lesson } from "./view.ts";

// What a reviewer is told, alike in the console and on a terminal.

export const GROUNDS_IN_WORDS: Record<Grounds, string> = {
  wrong: "Wrong advice",
  too_broad: "Too broad",
  against_policy: "Against our policy",
  unlawful: "Unlawful or unfair",
  not_needed: "Not needed",
  incident: "An incident",
  other: "Something else",
};

export const LEVELS_IN_WORDS: Record<Draft["level"], string> = {
  advise: "The agent reads it on each matching case.",
  verify: "The agent reads it, and a proposal that contradicts it is flagged.",
  gate: "A proposal that contradicts it is stopped and goes to a person.",
};

/** What a lesson's level means for the agent. */
export const describeLevel = ({ level, note }: Pick<Draft, "level" | "note">) =>
  note ? "The agent reads it when a request bears on it. A note is never enforced." : LEVELS_IN_WORDS[level];

/** A note's verdict, which no replay gave. */
export const NOTE_VERDICTS = { pass: "Said often", thin: "Said rarely", fail: "Cannot be approved" } as const;

const CAUSES_IN_WORDS: Record<string, string> = {
  counterexamples: "Suspended, because people now decide against it,",
  unconfirmed: "Went stale, because nobody confirmed it,",
  evidence_erased: "Stopped, because its evidence was erased,",
  evidence_withdrawn: "Set aside, because too little of its evidence still counts,",
  words_erased: "Stopped, because its words were erased,",
  forgotten: "Suspended",
  superseded: "Replaced with a newer proposal",
  revised: "Replaced with a new version",
};

/** Who or what gave a version its status, as a sentence that its date completes. */
export const describeStatus = ({ status, cause, changedBy }: Lesson) =>
  `${CAUSES_IN_WORDS[cause ?? ""] ?? capitalized(inWords(cause ?? status))}${changedBy ? ` by ${changedBy}` : ""} on`;

export const FLAGS_IN_WORDS: Record<Flag["type"], string> = {
  blocked: "Blocked",
  disagreement: "Disagreement",
  ambiguous: "Unexplained",
  undeclared: "Missing fact",
};

/** What a reviewer can do about a flag. */
export const FLAG_REMEDIES: Record<Flag["type"], string> = {
  blocked: "No lesson is made from these decisions. Check whether they should have been made.",
  disagreement:
    "No lesson on these cases passes its replay while people differ. Agree on one way with them, or settle it yourself by writing the lesson.",
  ambiguous:
    "A lesson may follow once more such corrections come, or once the fact behind them is declared. If you see the rule, write it.",
  undeclared:
    "A lesson can read only declared facts. Once this one is declared and backfilled, the lesson follows and this goes.",
};

/** All that a version tells the agent, as labelled lines. */
export const linesOf = ({ sentences, overrides, level }: Lesson) => ({
  When: sentences.when,
  Do: sentences.do,
  "Not if": sentences.notIf.join("\nor if "),
  Overrides: overrides.join(", "),
  For: sentences.for,
  Level: capitalized(level),
});

/** Approved, and not yet retired. A lesson has at most one such version. */
export const isInForce = ({ status }: Pick<Lesson, "status">) =>
  status === "active" || status === "stale" || status === "suspended";
