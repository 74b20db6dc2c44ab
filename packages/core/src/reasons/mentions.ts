import { inWords } from "@overrule/language";
import { stemmer } from "stemmer";
import type { KindSpec } from "../kind/spec.ts";
import type { Facts } from "../trace/trace.ts";

const FILLER = new Set(
  `a an and are as at be been but by can did do does for from had has have how in is it its many much my no not of on
   one or our per so than that the their them they this to too was we were what when whether which who will with yes`.split(
    /\s+/,
  ),
);
const MOST_WORDS = 60;

const stemsOf = (text: string) =>
  (
    inWords(text)
      .toLowerCase()
      .match(/\p{L}{2,}/gu) ?? []
  )
    .filter((word) => !FILLER.has(word))
    .map(stemmer);

/** The stemmer leaves "loyal" and "loyalty" apart. */
const related = (a: string, b: string) =>
  a === b ||
  (Math.min(a.length, b.length) >= 5 && Math.abs(a.length - b.length) <= 2 && (a.startsWith(b) || b.startsWith(a)));

const among = (stems: readonly string[]) => (word: string) => stems.some((stem) => related(stem, word));

/**
 * Finds the facts that a reason speaks of: by their names, their descriptions, or the case's own choice for them.
 * Each word goes to the fact that explains most of the reason, so "late delivery" names late deliveries and not also
 * the days since delivery. One word is enough only if it is a fact's whole name or choice, or no other fact has it.
 */
export function mentionFinder(kind: KindSpec) {
  const aboutEveryCase = stemsOf(kind.name);
  const fields = kind.facts
    .filter(({ type }) => type !== "text")
    .map(({ name, type, title, description }) => ({
      name,
      type,
      nameStems: stemsOf(name),
      stems: stemsOf([name, title, description].join(" ")),
    }));

  return function mentioned(reason: string, facts: Facts): string[] {
    const unexplained = new Set(stemsOf(reason).slice(0, MOST_WORDS));
    const said = [...unexplained];
    const share = (stems: string[]) => stems.filter(among(said)).length / stems.length || 0;
    const candidates = fields.map(({ name, type, nameStems, stems }) => {
      const choice = type === "choice" ? stemsOf(String(facts[name] ?? "")) : [];
      return {
        name,
        words: said.filter(among([...stems, ...choice])),
        named: Math.max(share(nameStems), share(choice)),
      };
    });
    const found = new Set<string>();
    // In "we never refund a gift card", "refund" is no word about the number of refunds.
    const isDistinctive = (word: string) =>
      candidates.filter(({ words }) => words.includes(word)).length === 1 &&
      (found.size === 0 || !aboutEveryCase.includes(word));

    for (;;) {
      const [best] = candidates
        .map((candidate) => ({ ...candidate, words: candidate.words.filter((word) => unexplained.has(word)) }))
        .filter(({ words, named }) => words.length > 1 || words.some((word) => named === 1 || isDistinctive(word)))
        .sort((a, b) => b.words.length + b.named - (a.words.length + a.named));
      if (!best) return fields.map(({ name }) => name).filter((name) => found.has(name));
      found.add(best.name);
      for (const word of best.words) unexplained.delete(word);
    }
  };
}
