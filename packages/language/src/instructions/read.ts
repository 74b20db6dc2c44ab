import { normalize } from "../reading/normalize.ts";
import type { Vocabulary } from "../reading/vocabulary.ts";
import { type Cue, type CuePicks, cuesFor } from "./cue-finder.ts";

/** How much each cue speaks for an instruction. A cue counts once in a sentence. */
const WEIGHTS = {
  rule: 4,
  prohibition: 3,
  complaint: 3,
  obligation: 2,
  manner: 1.5,
  convention: 1.5,
  replacement: 1.5,
  denial: 1.5,
  general: 1,
  style: 1,
  particular: -1.5,
} satisfies Partial<Record<Cue, number>>;
/** An order number or an address names one case. */
const NAMES_A_CASE = /#\s?\d|\b[A-Z]{1,5}-?\d{2,}|\b\d{4,}\b|\[[a-z ]+\]|\S@\S/;
const NAMES_A_CASE_WEIGHT = -1.5;
/** A message that opens a conversation is nearly always a task, so it takes a stated rule. */
const MIN_SCORE = { afterReply: 2.5, opening: 4 };
/** Longer messages are pasted documents, whose sentences are someone else's. */
const MAX_LENGTH = 1000;

function scoreSentence(vocabulary: Vocabulary, cues: CuePicks, sentence: string) {
  const clauses = normalize(sentence)
    .split(",")
    .flatMap((clause) => vocabulary.without(cues("smallTalk"), clause.trim()).split(","))
    .map((clause) => clause.trim())
    .filter(Boolean);
  const forms = clauses.flatMap((clause) => {
    const shorter = [clause];
    for (let rest = clause; ; ) {
      const [filler] = vocabulary.find(cues("fillers"), rest);
      if (filler?.start !== 0 || filler.end >= rest.length) return shorter;
      rest = rest.slice(filler.end).trim();
      shorter.push(rest);
    }
  });
  const has = (cue: Cue) => forms.some((form) => vocabulary.has(cues(cue), form));
  const isQuestion = vocabulary.has(cues("question"), clauses[0] ?? "", "start");
  if (isQuestion && !has("complaint")) return 0;
  const score = Object.entries(WEIGHTS).reduce((sum, [cue, weight]) => sum + (has(cue as Cue) ? weight : 0), 0);
  return score + (NAMES_A_CASE.test(sentence) ? NAMES_A_CASE_WEIGHT : 0);
}

/**
 * Whether a person's message corrects or instructs the agent ("no, always look up the order first"), as opposed to
 * asking for something or chatting. `followsReply` says that the agent has answered earlier in the conversation.
 */
export function isInstruction(vocabulary: Vocabulary, message: string, { followsReply }: { followsReply: boolean }) {
  if (message.length > MAX_LENGTH) return false;
  const needed = followsReply ? MIN_SCORE.afterReply : MIN_SCORE.opening;
  const sentences = message.split(/(?<=[.!?])\s+|(?<=[。！？\n])/);
  return cuesFor(vocabulary, normalize(message)).some((cues) =>
    sentences.some((sentence) => scoreSentence(vocabulary, cues, sentence) >= needed),
  );
}
