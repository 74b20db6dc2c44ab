import { english } from "../languages/english.ts";
import { CONNECTIVES } from "../languages/instructions/connectives.ts";
import { russian } from "../languages/russian.ts";
import { STANCE_WORDS } from "../notes/stance-words.ts";
import { normalize } from "../reading/normalize.ts";
import type { Pick, Vocabulary } from "../reading/vocabulary.ts";
import { type Word, wordsOf } from "../reading/words.ts";
import { numbersStated } from "../reasons/numbers.ts";
import { withoutEmphasis } from "./parts.ts";

const COMPARISONS = ["atLeast", "atMost", "above", "below"] as const;
const JOINTS = [...COMPARISONS, "needs", "without", "when", "before"] as const;
type Joint = (typeof JOINTS)[number];

/** A part of an instruction, between two connectives. */
export interface Phrase {
  /** `order` follows "before" or "then". */
  role: "action" | "order" | "condition";
  words: Word[];
  isNegated: boolean;
  /** It asks to look something up. */
  isCheck: boolean;
  hasOr: boolean;
  /** `days` is set where the number is a duration. */
  comparison?: { op: (typeof COMPARISONS)[number]; value: number; days?: number };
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

const FIGURE = /\d{1,3}(?:[,. ]\d{3})+(?!\d)(?:[.,]\d{1,2})?|\d+(?:[.,]\d{1,2})?/g;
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
  // A placeholder, a percentage and a question say something that no phrase would carry.
  if (instruction.length > MAX_LENGTH || /[[%?]/.test(instruction)) return undefined;
  // Each figure becomes its index, since normalizing would split "1,500".
  const figures: number[] = [];
  const text = normalize(
    instruction.replace(FIGURE, (figure) => `${figures.push(numbersStated(vocabulary, figure)[0] as number) - 1}`),
  );
  const has = (name: keyof typeof PICKS, part: string) => vocabulary.has(PICKS[name], part);
  const phrases: Phrase[] = [];
  const [polarities, needs] = [new Set<boolean>(), has("needs", text)];

  for (const clause of text.split(" , ")) {
    let [isUnless, isCondition] = [false, false];
    for (const { joint, text: part } of partsOfClause(vocabulary, clause)) {
      const op = COMPARISONS.find((one) => one === joint);
      if (!op && joint) [isUnless, isCondition] = [joint === "without" || joint === "needs", joint !== "before"];
      const role = isCondition || op ? "condition" : joint === "before" ? "order" : "action";
      const denials = vocabulary.find(PICKS.denies, part).length;
      const numbers = (part.match(/\d+/g) ?? []).map((index) => figures[Number(index)] as number);
      if (numbers.length !== (op ? 1 : 0) || denials > 1) return undefined;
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
        isCheck: has("check", part),
        hasOr: has("or", part),
        comparison: op && { op, value, days },
      });
    }
  }
  // It would demand one thing and forbid another, or forbid a need.
  if (polarities.size !== 1 || (needs && polarities.has(true))) return undefined;
  const forbids = needs || polarities.has(true);
  // Neither "don't check the order first" nor "refund before you check" asks for a step.
  if (phrases.some(({ role, isCheck }) => isCheck && role === (polarities.has(true) ? "action" : "order")))
    return undefined;
  const isOrdering = has("first", text) || has("before", text) || phrases.some((one) => one.isCheck && one.isNegated);
  return { forbids, isOrdering: isOrdering && phrases.some(({ isCheck }) => isCheck), phrases };
}
