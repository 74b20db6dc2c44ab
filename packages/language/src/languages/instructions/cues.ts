import type { Pattern } from "../language.ts";

/**
 * The phrases by which a message to the agent is told from ordinary talk. `instructions/read.ts` weighs them. Each is
 * tried on one clause at a time, so `^` and `$` are the ends of a clause.
 */
export interface InstructionCues {
  /** Ordinary talk that contains a cue: "never mind", "no thanks". It is removed first. */
  smallTalk: Pattern;
  /** Removed from the start of a clause: "please", "and", "could you". */
  fillers?: Pattern;
  /** Starts a question, which may have no question mark. */
  question?: Pattern;
  /** States a rule: "always", "from now on". */
  rule: Pattern;
  /** Forbids: "don't", "stop". */
  prohibition: Pattern;
  /** Finds fault with the agent: "you forgot", "too long". */
  complaint: Pattern;
  /** "no", as a clause of its own or before one. */
  denial: Pattern;
  /** "must", "should" */
  obligation: Pattern;
  /** An imperative that says how to work: "use", "mention". Not one that only gives a task: "find", "draft". */
  manner?: Pattern;
  /** One that says so as often as not: "put", "offer". */
  method?: Pattern;
  /** An imperative that may as well give a new task: "add", "check". */
  action?: Pattern;
  /** States a fact about how things are done: "we write", "goes to". */
  convention?: Pattern;
  /** Puts one way in place of another: "instead", "rather than". */
  replacement: Pattern;
  /** Speaks of every case, or of the order of steps: "each", "before you". */
  universal: Pattern;
  /** May do so: "when", "all". */
  general: Pattern;
  /** A plural with no article, which speaks of a class of things: "refunds". */
  plural?: Pattern;
  /** Names an aspect of replies: "tone", "subject line". */
  style?: Pattern;
  /** What any reply is called. A note on the style of these, and of nothing else, bears on every request. */
  replies?: Pattern;
  /** Points at the case at hand, or moves on to the next: "this one", "today", "thanks". */
  particular: Pattern;
  /** Limits an instruction to the case at hand, or to today. Nothing is learned from it, as from a one-off. */
  thisCaseOnly: Pattern;
  /** Asks for the last reply once more, in another form: "make it shorter". */
  redraft: Pattern;
  /** Asks for a new text, whatever it goes on to say about it: "draft a reply to". */
  newDraft?: Pattern;
  /** Words that make a sentence an instruction but do not say what it is about. Messages are compared without them. */
  emphasis: Pattern;
  /** Forbids with no negation: "leave out". */
  exclusion?: Pattern;
  /** Limits what a clause demands or forbids: "not before …" may mean the same as "… first". */
  qualifier?: Pattern;
  /** A whole clause that names a class of cases: "for gift orders". */
  forCases?: Pattern;
  /** Starts the part of an instruction that says when it applies. */
  when: Pattern;
  /** Starts the part that says when it does not. */
  unless: Pattern;
}
