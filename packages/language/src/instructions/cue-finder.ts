import { english } from "../languages/english.ts";
import type { InstructionCues } from "../languages/instructions/cues.ts";
import { INSTRUCTION_CUES } from "../languages/instructions/index.ts";
import type { Language } from "../languages/language.ts";
import type { Pick, Vocabulary } from "../reading/vocabulary.ts";
import { isEnglishWord, likeliestLanguages } from "../reading/words.ts";

export type Cue = keyof InstructionCues;
export type CuePicks = (cue: Cue) => Pick;

const picksByLanguage = new WeakMap<Language, CuePicks>();

function picksFor(language: Language, code: string) {
  // A host's own phrases for a rule are the one cue that an added language has.
  const cues: Partial<InstructionCues> =
    language.script === "Zyyy" ? { rule: language.always } : (INSTRUCTION_CUES[code] ?? {});
  const picks = new Map<Cue, Pick>();
  return (cue: Cue) => {
    if (!picks.has(cue)) picks.set(cue, (other) => (other === language ? cues[cue] : undefined));
    return picks.get(cue) as Pick;
  };
}

/**
 * The cues of each language that a normalized text may be in. They are not mixed as other phrases are, because they are
 * short: "nie" is "never" in German and "not" in Polish. `inAnyLanguage` is for a cue that has no such phrase.
 */
export function cuesFor(vocabulary: Vocabulary, text: string, { inAnyLanguage = false } = {}) {
  const picksOf = (language: Language) => {
    const code = vocabulary.codes[vocabulary.languages.indexOf(language)] ?? "";
    if (!picksByLanguage.has(language)) picksByLanguage.set(language, picksFor(language, code));
    return picksByLanguage.get(language) as CuePicks;
  };
  const likeliest = likeliestLanguages(vocabulary, text);
  // A short text can pass for English although a word such as "toujours" shows otherwise.
  const foreign = likeliest.includes(english)
    ? text.split(" ").filter((word) => /^[a-z]{5,}$/.test(word) && !isEnglishWord(word, true))
    : [];
  const isShown = (language: Language) =>
    foreign.some((word) => vocabulary.has(picksOf(language)("rule"), word, "whole"));
  return vocabulary
    .languagesFor(text)
    .filter((language) => inAnyLanguage || likeliest.includes(language) || isShown(language))
    .map(picksOf);
}
