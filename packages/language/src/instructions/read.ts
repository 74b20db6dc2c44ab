import { normalize } from "../reading/normalize.ts";
import type { Vocabulary } from "../reading/vocabulary.ts";
import { type Cue, type CuePicks, cuesFor } from "./cue-finder.ts";

/** How much each cue speaks for an instruction. A cue counts once in a sentence. */
const WEIGHTS = {
  rule: 4,
  prohibition: 3,
  complaint: 3,
  obligation: 2,
  manner: 2.5,
  when: 2.5,
  method: 1.5,
  convention: 1.5,
  replacement: 1.5,
  denial: 1.5,
  universal: 1.5,
  action: 1,
  general: 1,
  style: 1,
  plural: 1,
  particular: -1.5,
} satisfies Partial<Record<Cue, number>>;
type WeighedCue = keyof typeof WEIGHTS;
/** The weaker of two cues for one thing adds nothing. */
const IMPLIED_BY: Partial<Record<WeighedCue, WeighedCue>> = { action: "method", general: "universal" };
/** These only add to another cue: "all invoices in a table" instructs nobody. */
const SUPPORTING: readonly WeighedCue[] = ["general", "style", "plural", "particular"];

/** An order number, or what redaction left of a name or an address, points at one case. */
const NAMES_A_CASE = /#\s?\d|\b[A-Z]{1,5}-?\d{3,}|(?<![$€£\d.,])\b(?!\d+00\b)\d{4,}\b|\[[a-z -]+\]|\S@\S/;
const NAMES_A_CASE_WEIGHT = -1;
/** A message that opens a conversation is nearly always a task, so it takes a stated rule. */
const MIN_SCORE = { afterReply: 2.5, opening: 4 };
/** Longer messages are pasted documents, whose sentences are someone else's. */
const MAX_LENGTH = 1000;
const MAX_FILLERS = 5;

export interface InstructionReading {
  /** The sum of its cues' weights. From about 3, it clearly instructs. */
  score: number;
  cues: ReadonlySet<Cue>;
  namesCase: boolean;
}

export const sentencesOf = (message: string) => message.split(/(?<=[.!?])\s+|(?<=[。！？\n])/);

/** A clause, and what is left of it after each filler: "and please don't", "please don't", "don't". */
function withoutFillers(vocabulary: Vocabulary, cues: CuePicks, clause: string) {
  const forms = [clause];
  for (let rest = clause; forms.length <= MAX_FILLERS; forms.push(rest)) {
    const [filler] = vocabulary.find(cues("fillers"), rest);
    if (filler?.start !== 0 || filler.end >= rest.length) break;
    rest = rest.slice(filler.end).trim();
  }
  return forms;
}

function readSentence(vocabulary: Vocabulary, cues: CuePicks, sentence: string, isDenied: boolean): InstructionReading {
  const said = normalize(sentence)
    .split(",")
    .map((clause) => clause.trim());
  const has = (cue: Cue, forms: string[], place?: "start") =>
    forms.some((form) => vocabulary.has(cues(cue), form, place));
  const clauses = said
    .flatMap((clause) => vocabulary.without(cues("smallTalk"), clause).split(","))
    .flatMap((clause) => (clause.trim() ? [withoutFillers(vocabulary, cues, clause.trim())] : []));
  // "Could you keep it short?" begins with a filler, and asks nothing.
  const asks = (forms: string[]) =>
    has("question", forms.slice(-1), "start") ||
    (/[?？]\s*$/.test(sentence) && forms === clauses.at(-1) && forms.length === 1);
  // A question states nothing, unless it is a reproach: "why do you keep offering discounts?"
  const stated = clauses.filter((forms) => !asks(forms) || has("complaint", forms));

  function isFound(cue: WeighedCue) {
    // A condition counts where it leads to another clause: "if it's a weekend, page the on-call".
    if (cue === "when") {
      const leading = stated.slice(0, -1).flat();
      return has("when", leading, "start") || has("forCases", leading);
    }
    // The "no" in "no, I meant the other order" corrects the person's own words.
    if (cue === "denial") return (isDenied || has(cue, stated.flat())) && !has("smallTalk", said);
    return has(cue, stated.flat());
  }
  const found = (Object.keys(WEIGHTS) as WeighedCue[]).filter(isFound);
  const counted = found.filter((cue) => !found.includes(IMPLIED_BY[cue] as WeighedCue));
  const namesCase = NAMES_A_CASE.test(sentence);
  const sum = counted.reduce((total, cue) => total + WEIGHTS[cue], namesCase ? NAMES_A_CASE_WEIGHT : 0);
  const directives = counted.filter((cue) => !SUPPORTING.includes(cue));
  // After a bare "no", it takes two supporting cues.
  const score = directives.length === 0 ? 0 : sum - Number(directives.join() === "denial");
  return { score, cues: new Set(found), namesCase };
}

/** The reading of the sentence that instructs most clearly. */
export function readInstruction(vocabulary: Vocabulary, message: string): InstructionReading {
  let best: InstructionReading = { score: 0, cues: new Set(), namesCase: false };
  if (message.length > MAX_LENGTH) return best;
  const sentences = sentencesOf(message);
  for (const cues of cuesFor(vocabulary, normalize(message))) {
    // "No. Use metric." is one correction.
    const isDenied = sentences.length > 1 && vocabulary.has(cues("denial"), normalize(sentences[0] ?? ""), "whole");
    for (const sentence of sentences) {
      const reading = readSentence(vocabulary, cues, sentence, isDenied);
      if (reading.score > best.score) best = reading;
    }
  }
  return best;
}

/**
 * Whether a person's message corrects or instructs the agent ("no, always look up the order first"), as opposed to
 * asking for something or chatting. `followsReply` says that the agent has answered earlier in the conversation.
 */
export function isInstruction(vocabulary: Vocabulary, message: string, { followsReply }: { followsReply: boolean }) {
  const { score, cues } = readInstruction(vocabulary, message);
  return followsReply ? score >= MIN_SCORE.afterReply : score >= MIN_SCORE.opening && cues.has("rule");
}

/** Whether an instruction is only for the case at hand, or for today: "for this customer, skip the survey". */
export function isForThisCaseOnly(vocabulary: Vocabulary, message: string) {
  const text = normalize(message);
  return cuesFor(vocabulary, text).some(
    (cues) =>
      vocabulary.has(cues("thisCaseOnly"), text) &&
      !text.split(",").some((clause) => vocabulary.has(cues("rule"), clause.trim())),
  );
}

/** A longer message that says "rewrite this" brings a text of its own. */
const MAX_REDRAFT_LENGTH = 200;

/** Whether a message asks for a `new` text, or for the agent's last one `again`, as "make it shorter" does. */
export function draftAskedFor(vocabulary: Vocabulary, message: string) {
  const text = normalize(message.slice(0, MAX_LENGTH));
  const has = (cue: Cue) =>
    cuesFor(vocabulary, text, { inAnyLanguage: true }).some((cues) =>
      text
        .split(",")
        .flatMap((clause) => withoutFillers(vocabulary, cues, clause.trim()))
        .some((form) => vocabulary.has(cues(cue), form)),
    );
  if (has("newDraft")) return "new";
  return message.length <= MAX_REDRAFT_LENGTH && !/[:：\n]\s*\S/.test(message) && has("redraft") ? "again" : undefined;
}
