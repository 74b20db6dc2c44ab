import { fold, normalize } from "../reading/normalize.ts";
import type { Vocabulary } from "../reading/vocabulary.ts";
import { wordsOf } from "../reading/words.ts";

const FIGURE = /(?<![\d.,])(\d{1,3}(?:[,. ]\d{3})+(?!\d)|\d+)(?:[.,](\d{1,2})(?!\d))?( ?%)?/g;
const UNITS: Record<string, number> = { percent: 0.01, week: 7, month: 30, year: 365 };
const FRACTIONS: Record<string, number> = { half: 0.5, quarter: 0.25 };
const MAX_CHARACTERS = 600;

/**
 * The numbers in a reason. A percentage becomes a fraction, and a duration is returned both as
 * written and in days.
 */
export function numbersStated(vocabulary: Vocabulary, reason: string) {
  const text = fold(reason.slice(0, MAX_CHARACTERS));
  const words = (part: string) => wordsOf(vocabulary, normalize(part));
  const withUnit = (value: number, concepts: readonly string[] = []) => {
    const unit = concepts.find((concept) => Object.hasOwn(UNITS, concept));
    if (unit === undefined) return [value];
    return unit === "percent" ? [value / 100] : [value, value * (UNITS[unit] as number)];
  };
  const figures = [...text.matchAll(FIGURE)].flatMap(({ 0: all, 1: whole = "", 2: cents = "0", 3: percent, index }) => {
    const value = Number(`${whole.replace(/\D/g, "")}.${cents}`);
    const next = text.slice(index + all.length).match(/^[^\d,.;]{0,24}/)?.[0] ?? "";
    return withUnit(value, percent ? ["percent"] : words(next)[0]?.concepts);
  });
  const spelled = words(text).flatMap(({ concepts }, at, all) =>
    concepts.flatMap((concept) =>
      /^\d+$/.test(concept) ? withUnit(Number(concept), all[at + 1]?.concepts) : (FRACTIONS[concept] ?? []),
    ),
  );
  return [...new Set([...figures, ...spelled])];
}
