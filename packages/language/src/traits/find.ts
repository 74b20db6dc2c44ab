import type { TraitWords } from "../languages/language.ts";
import { normalize, plain } from "../reading/normalize.ts";
import { INNOCENT, type Pick, type Vocabulary } from "../reading/vocabulary.ts";
import { withoutNames } from "./names.ts";
import { TRAITS, type Trait } from "./trait.ts";

const picksOf = (part: keyof TraitWords) =>
  Object.entries(TRAITS).map(([key, trait]) => ({
    trait,
    pick: (({ traits }) => traits[key as Trait]?.[part]) as Pick,
  }));
const PICKS = {
  names: picksOf("names"),
  wording: picksOf("wording"),
  values: picksOf("values"),
  questions: picksOf("questions"),
};

function traitIn(vocabulary: Vocabulary, part: keyof TraitWords, text: string) {
  const find = (words: string) =>
    PICKS[part].find(({ pick }) => vocabulary.has(pick, words, part === "values" ? "whole" : "anywhere"))?.trait;
  return find(text) && find(vocabulary.without(INNOCENT, text));
}

/** The protected trait that a sentence mentions, if any. */
export function traitInSentence(vocabulary: Vocabulary, sentence: string) {
  const find = (text: string) =>
    traitIn(vocabulary, "wording", normalize(text)) ??
    (/\p{Ll}\p{Lu}/u.test(text) ? traitIn(vocabulary, "wording", plain(text)) : undefined);
  return find(sentence) && find(withoutNames(vocabulary, sentence));
}

const THINGS: Pick = ({ things }) => things;

/**
 * The protected trait that a field name refers to. Each suffix of a path is checked too, except
 * after a thing, as in `order.age`.
 */
export function traitNamed(vocabulary: Vocabulary, name: string) {
  const steps = name.split(/(?<=\S\S)\.(?=\S)/).map(plain);
  const endings = steps.flatMap((_, from) =>
    from > 0 && vocabulary.has(THINGS, steps[from - 1] ?? "", "end") ? [] : steps.slice(from).join(" "),
  );
  for (const words of endings) {
    const trait = traitIn(vocabulary, "names", words) ?? traitIn(vocabulary, "wording", words);
    if (trait) return trait;
  }
}

/** The protected trait that a question asks about. */
export const traitAsked = (vocabulary: Vocabulary, question: string) =>
  traitNamed(vocabulary, question) ?? traitIn(vocabulary, "questions", plain(question));

const UNSPECIFIED: Pick = ({ unspecified }) => unspecified;
const FEMALE: Pick = ({ sexes }) => sexes?.female;
const MALE: Pick = ({ sexes }) => sexes?.male;
const COLOURS: Pick = ({ races }) => races?.colours;
const PEOPLES: Pick = ({ races }) => races?.peoples;
const SCALES: Pick = ({ scales }) => scales;

/**
 * The protected trait that a column's values reveal, whatever its name: F and M, or mostly
 * religions.
 */
export function traitOfValues(vocabulary: Vocabulary, name: string, given: readonly string[]) {
  const is = (pick: Pick) => (value: string) => vocabulary.has(pick, value, "whole");
  const values = [...new Set(given.map(plain))].filter((value) => value && !is(UNSPECIFIED)(value));

  const sexes = values.filter((value) => is(FEMALE)(value) || is(MALE)(value));
  const hasBoth = sexes.length > 1 && sexes.some(is(FEMALE)) && sexes.some(is(MALE));
  const areLetters = sexes.every((value) => /^[a-z]$/.test(value));
  // W and M may be weekly and monthly. F and M are taken for sexes under any name.
  const isScale = areLetters && !sexes.includes("f") && vocabulary.has(SCALES, plain(name));
  if (hasBoth && !isScale && (areLetters ? sexes.length === values.length : sexes.length * 3 > values.length * 2))
    return TRAITS.sex;
  if (values.some(is(COLOURS)) && values.some(is(PEOPLES))) return TRAITS.race;

  const worded = values.map((value) => traitIn(vocabulary, "wording", value));
  const traits = values.flatMap((value, at) => worded[at] ?? traitIn(vocabulary, "values", value) ?? []);
  // One ambiguous value, such as "Christian" among two approvers, is not enough.
  const isConfirmed = traits.length > 1 || worded.some(Boolean);
  return isConfirmed && traits.length * 2 >= values.length ? traits[0] : undefined;
}
