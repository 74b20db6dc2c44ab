import { english } from "../languages/english.ts";
import { CONNECTIVES } from "../languages/instructions/connectives.ts";
import { russian } from "../languages/russian.ts";
import { STANCE_WORDS } from "../notes/stance-words.ts";
import { normalize } from "../reading/normalize.ts";
import type { Pick, Vocabulary } from "../reading/vocabulary.ts";
import { type Word, wordsOf } from "../reading/words.ts";
import { numbersStated } from "../reasons/numbers.ts";
import { cuesFor } from "./cue-finder.ts";
import { withoutEmphasis } from "./parts.ts";

const COMPARISONS = ["atLeast", "atMost", "above", "below"] as const;
const EXCEPTIONS = ["needs", "onlyIf", "without", "unless"] as const;
const JOINTS = [...COMPARISONS, ...EXCEPTIONS, "when", "before"] as const;
type Joint = (typeof JOINTS)[number];

/** A part of an instruction, between two connectives. */
export interface Phrase {
  /** `order` follows "before" or "then". */
  role: "action" | "order" | "condition";
  words: Word[];
  isNegated: boolean;
  /** The phrases after one "unless" or "without" share a number. */
  exception?: number;
  /** It asks to look something up. */
  isCheck: boolean;
  hasOr: boolean;
  /** `days` is set where the number is a duration, and `isCount` where it counts things. */
  comparison?: { op: (typeof COMPARISONS)[number]; value: number; days?: number; isCount: boolean };
}

/** Every language's words are in one pattern, which is tried once for each script. */
const forAllLanguages =
  (pattern: string): Pick =>
  (language) =>
    language === english || language === russian ? pattern : undefined;
const PICKS = Object.fromEntries(
  Object.entries({ ...CONNECTIVES, denies: `${STANCE_WORDS.denies}|missing` }).map(([name, pattern]) => [
    name,
    forAllLanguages(pattern),
  ]),
) as Record<keyof typeof CONNECTIVES | "denies", Pick>;

const FIGURE = /([1-9]\d{0,2}(?:[,. ]\d{3})+(?!\d)(?:[.,]\d{1,2})?|\d+(?:[.,]\d{1,2})?)( ?k\b)?/gi;
/** A placeholder, a percentage, a question, a sign, ".5" and a unit of one letter say something that no phrase carries. */
const UNREADABLE = /[[%?¢]|(?<![\p{L}\d])(?:[-−.][$€£]?\d|0[.,]\d{3})|\d ?[b-dg-jl-npq-t](?![\p{L}'’])/iu;
const DAYS: Record<string, number> = { day: 1, week: 7, month: 30, year: 365 };
const MAX_LENGTH = 200;

/** Splits a clause at its connectives. Of two that overlap, the first wins. */
function partsOfClause(vocabulary: Vocabulary, clause: string) {
  const joints = JOINTS.flatMap((joint) => vocabulary.find(PICKS[joint], clause).map((found) => ({ ...found, joint })))
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ start }, index, all) => all.slice(0, index).every(({ end }) => end <= start));
  return [{ joint: undefined as Joint | undefined, end: 0 }, ...joints].map(({ joint, end }, index) => ({
    joint,
    text: clause.slice(end, joints[index]?.start).trim(),
  }));
}

/**
 * Takes "never refund over 500 without a photo" apart into "refund", "over 500" and "without a photo". Undefined for a
 * sentence that is not as plain as that.
 */
export function phrasesOf(vocabulary: Vocabulary, instruction: string) {
  if (instruction.length > MAX_LENGTH || UNREADABLE.test(instruction)) return undefined;
  // Each figure becomes its index, since normalizing would split "1,500".
  const figures: number[] = [];
  const text = normalize(
    instruction.replace(FIGURE, (_, figure: string, thousands?: string) => {
      const value = numbersStated(vocabulary, figure)[0] as number;
      return `${figures.push(thousands ? Math.round(value * 1000) : value) - 1}`;
    }),
  );
  const has = (name: keyof typeof PICKS, part: string) => vocabulary.has(PICKS[name], part);
  const phrases: Phrase[] = [];
  const [polarities, needs] = [new Set<boolean>(), has("needs", text) || has("onlyIf", text)];
  const hasWords = (part: string) => wordsOf(vocabulary, withoutEmphasis(vocabulary, part, text)).length > 0;
  const complains = (clause: string) =>
    hasWords(clause) && cuesFor(vocabulary, text).some((cues) => vocabulary.has(cues("complaint"), clause));

  for (const clause of text.split(" , ")) {
    if (has("noOrder", clause) || complains(clause)) return undefined;
    let exception: { id: number; joint: Joint } | undefined;
    let isCondition = false;
    for (const { joint, text: part } of partsOfClause(vocabulary, clause)) {
      const op = COMPARISONS.find((one) => one === joint);
      if (!op && joint) isCondition = joint !== "before";
      const takesClause = exception?.joint === "unless" || exception?.joint === "onlyIf";
      if (joint && EXCEPTIONS.some((one) => one === joint)) {
        if (takesClause) return undefined;
        exception = { id: phrases.length, joint };
      } else if (joint === "before" || (joint === "when" && !takesClause)) exception = undefined;
      const isUnless = !!exception;
      const role = isCondition || op ? "condition" : joint === "before" ? "order" : "action";
      const [denial, ...more] = vocabulary.find(PICKS.denies, part);
      const denials = denial ? 1 : 0;
      const numbers = (part.match(/\d+/g) ?? []).map((index) => figures[Number(index)] as number);
      if (numbers.length !== (op ? 1 : 0) || more.length > 0) return undefined;
      // In "over 500 don't need" and "need no photo", the negation lifts a demand.
      if (denial && (op || exception?.joint === "needs")) return undefined;
      // In "escalate those who are not gold" and "gold or not damaged", it negates only some of the words.
      const isInside = denial && hasWords(part.slice(0, denial.start)) && hasWords(part.slice(denial.end));
      if (isInside && (role === "action" ? !has("mustNot", part) : has("or", part))) return undefined;
      // "Not over 500" leaves its negation at the end of the phrase before.
      if (op && phrases.at(-1)?.role === "condition" && phrases.at(-1)?.isNegated !== isUnless) return undefined;

      const rest = (["denies", "check", "first", "or"] as const).reduce(
        (left, name) => vocabulary.without(PICKS[name], left),
        withoutEmphasis(vocabulary, part, text),
      );
      const all = wordsOf(vocabulary, rest);
      const unit = op && all.find(({ concepts }) => concepts.some((concept) => Object.hasOwn(DAYS, concept)));
      const value = numbers[0] as number;
      const days = unit && value * Math.max(...unit.concepts.map((concept) => DAYS[concept] ?? 0));
      if (role === "action" && (all.length > 0 || denials > 0)) polarities.add(denials > 0);
      phrases.push({
        role,
        words: all.filter((word) => word !== unit),
        isNegated: role === "condition" && isUnless !== denials > 0,
        exception: exception?.id,
        isCheck: has("check", part),
        hasOr: has("or", part),
        comparison: op && { op, value, days, isCount: has("counted", part) },
      });
    }
  }
  // It would demand one thing and forbid another, or forbid a need.
  if (polarities.size !== 1 || (needs && polarities.has(true))) return undefined;
  const forbids = needs || polarities.has(true);
  // Neither "don't check the order first" nor "refund before you check" asks for a step.
  if (phrases.some(({ role, isCheck }) => isCheck && role === (polarities.has(true) ? "action" : "order")))
    return undefined;
  // "Refund without checking" waives one.
  if (!forbids && phrases.some(({ isCheck, isNegated }) => isCheck && isNegated)) return undefined;
  const isOrdering = has("first", text) || has("before", text) || phrases.some((one) => one.isCheck && one.isNegated);
  return { forbids, isOrdering: isOrdering && phrases.some(({ isCheck }) => isCheck), phrases };
}
