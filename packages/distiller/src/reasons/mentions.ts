import { type Facts, type Field, inWords, type KindSpec } from "@overrule/core";
import { stemmer } from "stemmer";

const FILLER = new Set(
  "a an and are as at be been but by can did do for from had has have how in is it its many much no not of on or our per so than that the their them they this to too was we were what when whether which who will with yes".split(
    " ",
  ),
);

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
  a === b || (Math.min(a.length, b.length) >= 5 && (a.startsWith(b) || b.startsWith(a)));

/**
 * The facts that a reason speaks of: by their names, their descriptions, or the case's own choice for them. Each word
 * goes to the fact that explains most of the reason, so "late delivery" names late deliveries and not also the days
 * since delivery. One word is enough only if no other fact has it.
 */
export function mentionedFacts(kind: KindSpec, reason: string, facts: Facts): Field[] {
  const aboutEveryCase = stemsOf(kind.name);
  const unexplained = new Set(stemsOf(reason));
  const candidates = kind.facts.map((field) => {
    const choice = field.type === "choice" ? facts[field.name] : undefined;
    const stems = stemsOf([field.name, field.title, field.description, choice].join(" "));
    const name = stemsOf(field.name);
    const words = [...unexplained].filter((word) => stems.some((stem) => related(stem, word)));
    return {
      field,
      words,
      named: name.filter((stem) => words.some((word) => related(stem, word))).length / name.length || 0,
    };
  });
  const isDistinctive = (word: string) =>
    !aboutEveryCase.includes(word) && candidates.filter(({ words }) => words.includes(word)).length === 1;

  const mentioned = new Set<Field>();
  for (;;) {
    const [best] = candidates
      .map((candidate) => ({ ...candidate, words: candidate.words.filter((word) => unexplained.has(word)) }))
      .filter(({ words, named }) => words.length > 1 || words.some((word) => named === 1 || isDistinctive(word)))
      .sort((a, b) => b.words.length + b.named - (a.words.length + a.named));
    if (!best) return kind.facts.filter((field) => mentioned.has(field));
    mentioned.add(best.field);
    for (const word of best.words) unexplained.delete(word);
  }
}
