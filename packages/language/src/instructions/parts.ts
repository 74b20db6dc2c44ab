import { normalize, UNSPACED } from "../reading/normalize.ts";
import type { Vocabulary } from "../reading/vocabulary.ts";
import { wordsOf } from "../reading/words.ts";
import { type Cue, type CuePicks, cuesFor } from "./cue-finder.ts";

/** Splits after each mark that ends a clause, but not inside "1,500" or "9:30". */
const CLAUSE_END = /(?<=[,.;:!?—–]\s|\s-\s|[、。，！？；])/;
const TRAILING_MARKS = /[\s,.;:!?—–、。，！？；-]+$/;
/** In "never tell people when it will arrive" and "ask if they agree", the clause is what is told or asked. */
const ASKS_WHEN =
  /\b(?:(?:tell|ask)(?: them| people| customers?| the \w+)?|say|promise|mention|know|check|see) (?:when|if)$/i;
const MAX_SMALL_TALK_LENGTH = 40;
const INTERJECTIONS: readonly Cue[] = ["denial", "fillers", "smallTalk"];

/** An instruction in the person's own words, in the parts that a note has. */
export interface InstructionParts {
  text: string;
  when?: string;
  whenNot?: string;
}

/** The words from a cue to the end of its clause: "they ask", in "don't offer it unless they ask". */
function partAfter(vocabulary: Vocabulary, cues: CuePicks, cue: "when" | "unless", clauses: readonly string[]) {
  for (const clause of clauses.map((one) => one.replace(TRAILING_MARKS, ""))) {
    if (!vocabulary.has(cues(cue), normalize(clause))) continue;
    // Japanese and Chinese mark a condition at either end of its clause.
    if (UNSPACED.test(clause)) return clauses.length > 1 ? clause : undefined;
    const words = clause.split(" ");
    const isCueAt = (which: Cue, at: number, end?: number) =>
      vocabulary.has(cues(which), normalize(words.slice(at, end).join(" ")), end ? "whole" : "start");
    const start = words.findIndex((_, at) => isCueAt(cue, at));
    // With no comma, as in "if they ask say no", the end of a leading condition is unknown.
    if (start < 0 || (start === 0 && clauses.length === 1)) continue;
    if (cue === "when" && ASKS_WHEN.test(words.slice(0, start + 1).join(" "))) continue;
    const from = start + ([4, 3, 2, 1].find((length) => isCueAt(cue, start, start + length)) ?? 1);
    const end = words.findIndex((_, at) => cue === "when" && at > from && isCueAt("unless", at));
    if (from < words.length) return words.slice(from, end < 0 ? undefined : end).join(" ");
  }
}

/** Drops the "no!!" or "ugh," that a message begins with, and finds when it applies. No word is added or changed. */
export function partsOfInstruction(vocabulary: Vocabulary, message: string): InstructionParts {
  const line = message.replace(/[\s\p{Cc}]+/gu, " ").trim();
  const languages = cuesFor(vocabulary, normalize(line));
  const all = line.split(CLAUSE_END);
  const isInterjection = (clause: string) =>
    languages.some((cues) => INTERJECTIONS.some((cue) => vocabulary.has(cues(cue), normalize(clause), "whole")));
  const clauses = all.slice(
    Math.max(
      0,
      all.findIndex((clause) => !isInterjection(clause)),
    ),
  );
  const part = (cue: "when" | "unless") =>
    languages.map((cues) => partAfter(vocabulary, cues, cue, clauses)).find(Boolean);
  const [when, whenNot] = [part("when"), part("unless")];
  return { text: clauses.join("").replace(/!+$/, ""), ...(when && { when }), ...(whenNot && { whenNot }) };
}

/** A normalized text, or a `part` of it, without the words that any instruction may have: "always", "from now on". */
export const withoutEmphasis = (vocabulary: Vocabulary, part: string, whole = part) =>
  cuesFor(vocabulary, whole)
    .reduce((rest, cues) => vocabulary.without(cues("emphasis"), rest), part)
    .replace(/[ ,]+/g, " ")
    .trim();

/** What an instruction is about. */
export const subjectOfInstruction = (vocabulary: Vocabulary, text: string) =>
  withoutEmphasis(vocabulary, normalize(text.replace(/\[[a-z -]+\]/g, " ")));

/** Whether an instruction is about the style of every reply, as "never use emojis" is, and so about no subject. */
export function isAboutEveryReply(vocabulary: Vocabulary, text: string) {
  const whole = normalize(text);
  return cuesFor(vocabulary, whole).some((cues) => {
    if (!vocabulary.has(cues("style"), whole) || vocabulary.has(cues("when"), whole)) return false;
    const rest = (["style", "replies"] as const).reduce(
      (left, cue) => vocabulary.without(cues(cue), left),
      withoutEmphasis(vocabulary, whole),
    );
    // A verb and one more word: "use British spelling".
    return wordsOf(vocabulary, rest).length <= 2;
  });
}

/** Whether a message is only a greeting, thanks or the like. */
export function isSmallTalk(vocabulary: Vocabulary, message: string) {
  if (message.length > MAX_SMALL_TALK_LENGTH) return false;
  const text = normalize(message);
  return cuesFor(vocabulary, text).some((cues) =>
    text
      .split(" , ")
      .every((clause) =>
        [...INTERJECTIONS, "particular" as const].some((cue) => vocabulary.has(cues(cue), clause, "whole")),
      ),
  );
}
