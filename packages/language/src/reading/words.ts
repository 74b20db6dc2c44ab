import { stemmer } from "stemmer";
import { BUILT_IN_LANGUAGES } from "../languages/codes.ts";
import { english } from "../languages/english.ts";
import type { Language } from "../languages/language.ts";
import { lookUp } from "../redact/lexicon/lexicon.ts";
import { Glossary } from "./glossary.ts";
import { UNSPACED } from "./normalize.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A word that carries meaning. */
export interface Word {
  /** Stemmed if it is English. */
  form: string;
  /** The English words under which a glossary lists it. */
  concepts: readonly string[];
  isEnglish: boolean;
  /** Whether it directly follows the word before it, with no stop word or punctuation in between. */
  adjoins: boolean;
}

const glossaries = new WeakMap<Language, Glossary>();
function glossaryOf(language: Language) {
  if (!glossaries.has(language)) glossaries.set(language, new Glossary(language, language === english));
  return glossaries.get(language) as Glossary;
}

export function isEnglishWord(word: string, rarerToo = false) {
  return [word, word.replace(/s$/, ""), word.replace(/(?:ed|ing)$/, ""), word.replace(/(?:ed|ing)$/, "e")].some(
    (form) => {
      const entry = lookUp(form);
      return entry.is("commonEnglish") || entry.is("englishStopWord") || (rarerToo && entry.is("rarerEnglish"));
    },
  );
}

const knows = (glossary: Glossary, word: string) =>
  glossary.stopWords.has(word) || !!glossary.entryAt(word, 0) || (glossary.isEnglish && isEnglishWord(word));

export const isKnownWord = (vocabulary: Vocabulary, word: string) =>
  vocabulary.languagesFor(word).some((language) => knows(glossaryOf(language), word));

/**
 * Picks the glossaries for a text. Unambiguous English gets only the English and the host's, so
 * that "data" and "tag" are not read as "date" and "day". Stop words come from the languages that
 * know most of the text's words.
 */
function glossariesFor(vocabulary: Vocabulary, text: string) {
  const words = text.split(" ").filter((word) => /\p{L}/u.test(word));
  const all = vocabulary.languagesFor(text).map(glossaryOf);
  const isBuiltIn = ({ language }: Glossary) => vocabulary.languages.indexOf(language) < BUILT_IN_LANGUAGES.length;
  const others = words.filter((word) => !isEnglishWord(word));
  const isEnglish = !others.some(
    (word) => UNSPACED.test(word) || all.some((one) => !one.isEnglish && knows(one, word)),
  );
  if (isEnglish && others.length * 2 <= words.length) {
    const used = all.filter((glossary) => glossary.isEnglish || !isBuiltIn(glossary));
    return { used, likeliest: used };
  }
  const scores = all.map((glossary) => words.filter((word) => knows(glossary, word)).length);
  const best = Math.max(...scores.filter((_, index) => all[index]?.language.script === "Latn"));
  const likeliest = all.filter((glossary, index) => glossary.language.script !== "Latn" || scores[index] === best);
  return { used: all, likeliest };
}

/** The languages that know most of a normalized text's words, and those that the host added. */
export function likeliestLanguages(vocabulary: Vocabulary, text: string) {
  return glossariesFor(vocabulary, text).likeliest.map(({ language }) => language);
}

let segmenter: Intl.Segmenter | undefined;

/** The words of normalized text, without its stop words and numbers. */
export function wordsOf(vocabulary: Vocabulary, text: string): Word[] {
  const { used, likeliest } = glossariesFor(vocabulary, text);
  const isStopWord = (word: string) => likeliest.some(({ stopWords }) => stopWords.has(word));
  const isAllEnglish = used === likeliest;
  const words: Word[] = [];
  let adjoins = false;

  function longestAt(start: number, among: readonly Glossary[]) {
    const entries = among.flatMap((glossary) => {
      const entry = glossary.entryAt(text, start);
      return entry ? { ...entry, glossary } : [];
    });
    const end = Math.max(start, ...entries.map((entry) => entry.end));
    return { end, entries: entries.filter((entry) => entry.end === end) };
  }
  const conceptsOf = (entries: { concepts: string[] }[]) => [...new Set(entries.flatMap(({ concepts }) => concepts))];
  const add = (form: string, concepts: string[] = [], isEnglish = false) => {
    words.push({ form, concepts, isEnglish, adjoins });
    adjoins = true;
  };

  /** Glossary entries are cut out first, and `Intl.Segmenter` splits what is left. */
  function addUnspaced(start: number, end: number) {
    let rest = "";
    for (let at = start; at <= end; at++) {
      const found = at < end ? longestAt(at, used) : undefined;
      if (found?.entries.length === 0) {
        rest += text[at];
        continue;
      }
      segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
      for (const { segment } of segmenter.segment(rest))
        if (!isStopWord(segment) && !/^(?:\p{sc=Hira}{1,2}|\d+)$/u.test(segment)) add(segment);
      rest = "";
      if (!found) return;
      add(text.slice(at, found.end), conceptsOf(found.entries));
      at = found.end - 1;
    }
  }

  let readUpTo = 0;
  for (const { 0: word, index } of text.matchAll(/[^ ]+/g)) {
    if (index < readUpTo) continue;
    if (UNSPACED.test(word)) {
      addUnspaced(index, index + word.length);
      continue;
    }
    const inLikeliest = longestAt(index, likeliest);
    const { end, entries } = inLikeliest.entries.length > 0 ? inLikeliest : longestAt(index, used);
    const isPhrase = end > index + word.length;
    if (!isPhrase && (!/\p{L}{2}/u.test(word) || isStopWord(word))) {
      adjoins = false;
      continue;
    }
    readUpTo = end;
    const isEnglish =
      entries.length > 0 ? entries.every(({ glossary }) => glossary.isEnglish) : isAllEnglish || isEnglishWord(word);
    const parts = isEnglish ? [] : used.flatMap((one) => (one.language.compounds ? [one.partsOf(word)] : []));
    const [compound = []] = parts.sort((a, b) => b.length - a.length);
    if (!isPhrase && compound.length > Math.min(entries.length, 1))
      for (const [at, concepts] of compound.entries()) add(at === 0 ? word : `${at} ${word}`, concepts);
    else add(isEnglish ? stemmer(word) : word, conceptsOf(entries), isEnglish);
  }
  return words;
}
