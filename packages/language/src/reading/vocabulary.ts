import { LANGUAGES } from "../languages/index.ts";
import type { Language, Pattern, TraitWords } from "../languages/language.ts";
import type { Trait } from "../traits/trait.ts";
import { fold, normalize, UNSPACED } from "./normalize.ts";

type Phrases = readonly string[];
const PHRASE_LISTS = [
  "oneOff",
  "deniedBefore",
  "deniedAfter",
  "always",
  "rulesOutNext",
  "rulesOutLast",
  "innocent",
] as const;

/** What a host adds to a language, or a whole new one. Phrases are plain text, in which `*` is the rest of a word. */
export type AddedLanguage = Partial<Record<(typeof PHRASE_LISTS)[number] | "stopWords", Phrases>> & {
  traits?: Partial<Record<Trait, Partial<Record<Exclude<keyof TraitWords, "questions">, Phrases>>>>;
  glossary?: Record<string, Phrases>;
};

const REST_OF_WORD = "[^ ,]*";
/** The script of a host's words. They are tried on every text, and each phrase brings its own word boundaries. */
const ANY_SCRIPT = "Zyyy";
const wholeWords = (source: string) => `(?<![^ ])(?:${source})(?![^ ])`;

/** Compiles a `Pattern` to regular expression source. */
function compile(pattern: Pattern, script: string) {
  const isUnspaced = script === "Jpan" || script === "Hans";
  const expanded = pattern
    .replace(/\s*\n\s*/g, "|")
    .replaceAll("*", REST_OF_WORD)
    .replaceAll("#", "(?<!\\d)\\d+")
    .replace(/… ?/g, isUnspaced ? "[^,]{0,8}" : "(?:[^ ,]+ ){0,3}")
    // Without umlauts on the keyboard, people write "ue" or just "u".
    .replace(/[äöü]/g, "(?:$&e?)")
    .replace(/\((?!\?)/g, "(?:");
  if (isUnspaced) return `(?:${fold(expanded.replace(/(?<=[=|も]),/g, " ,"))})`;
  return script === ANY_SCRIPT ? `(?:${expanded})` : wholeWords(fold(expanded));
}

/** Normalizing leaves no character that a regular expression would read as syntax, so a host's text stays text. */
function patternOf(phrases: Phrases = []): Pattern {
  const patterns = phrases.flatMap((phrase) => {
    if (!normalize(phrase)) return [];
    if (UNSPACED.test(phrase)) return normalize(phrase);
    const words = phrase.trim().split(/\s+/);
    const starred = words.map((word) => {
      const letters = normalize(word);
      return letters && `${word.startsWith("*") ? "*" : ""}${letters}${word.endsWith("*") ? "*" : ""}`;
    });
    return wholeWords(starred.filter(Boolean).join("( ,)? "));
  });
  return patterns.join("|");
}

const mapValues = <From, To>(record: Partial<Record<string, From>>, map: (value: From) => To) =>
  Object.fromEntries(Object.entries(record).flatMap(([key, value]) => (value ? [[key, map(value)]] : [])));

const languageOf = (added: AddedLanguage): Language => ({
  oneOff: "",
  ...Object.fromEntries(PHRASE_LISTS.map((list) => [list, patternOf(added[list])])),
  script: ANY_SCRIPT,
  traits: mapValues(added.traits ?? {}, (words) => mapValues(words, patternOf)),
  stopWords: added.stopWords?.join(" ") ?? "",
  glossary: mapValues(added.glossary ?? {}, (words) => words.map((word) => word.trim().replace(/\s+/g, "_")).join(" ")),
});

/** The scripts whose languages are worth trying on a text. Chinese characters without kana may be either language. */
function scriptsOf(text: string) {
  if (!/[^ -~]/.test(text)) return "Latn";
  const han = /[\p{sc=Hira}\p{sc=Kana}]/u.test(text) ? "Jpan" : /\p{sc=Han}/u.test(text) ? "Jpan Hans" : "";
  return `${/[a-z]/.test(text) ? "Latn" : ""}${/[а-я]/.test(text) ? "Cyrl" : ""}${han}`;
}

/** Picks one pattern from a language. Compiled expressions are cached by it, so declare it once. */
export type Pick = (language: Language) => Pattern | undefined;

const PLACES = {
  anywhere: (source: string) => source,
  whole: (source: string) => `^(?:${source})$`,
  start: (source: string) => `^ ?(?:${source})`,
  end: (source: string) => `(?:${source}) ?$`,
};
type Place = keyof typeof PLACES;

/**
 * The built-in languages and a host's additions. A text is matched against every language of its script at once, since
 * staff mix languages, and three words are too few to identify one.
 */
export class Vocabulary {
  readonly languages: readonly Language[];
  readonly codes: readonly string[];
  readonly #compiled = new Map<Pick, Map<string, RegExp>>();

  constructor(added: Record<string, AddedLanguage> = {}) {
    this.languages = [...Object.values(LANGUAGES), ...Object.values(added).map(languageOf)];
    this.codes = [...Object.keys(LANGUAGES), ...Object.keys(added)];
  }

  languagesFor(text: string) {
    const scripts = scriptsOf(text);
    return this.languages.filter(({ script }) => script === ANY_SCRIPT || scripts.includes(script));
  }

  #regExp(pick: Pick, text: string, place: Place) {
    const known = this.#compiled.get(pick) ?? new Map<string, RegExp>();
    const key = scriptsOf(text) + place;
    if (!known.has(key)) {
      const sources = this.languagesFor(text).flatMap((language) => {
        const pattern = pick(language);
        return pattern ? compile(pattern, language.script) : [];
      });
      this.#compiled.set(pick, known.set(key, new RegExp(PLACES[place](sources.join("|") || "(?!)"), "g")));
    }
    return known.get(key) as RegExp;
  }

  /** Each of these takes normalized text. */
  has(pick: Pick, text: string, place: Place = "anywhere") {
    return text.search(this.#regExp(pick, text, place)) >= 0;
  }

  find(pick: Pick, text: string) {
    if (!this.has(pick, text)) return [];
    return [...text.matchAll(this.#regExp(pick, text, "anywhere"))].map(({ 0: phrase, index }) => ({
      phrase,
      start: index,
      end: index + phrase.length,
    }));
  }

  /** Replaces each match with a clause separator. */
  without(pick: Pick, text: string) {
    return text.replace(this.#regExp(pick, text, "anywhere"), UNSPACED.test(text) ? " , " : ",");
  }
}

/**
 * Vocabularies are cached by content, because compiling is slow and many requests parse their kind
 * again.
 */
const MAX_CACHED_VOCABULARIES = 50;
const byContent = new Map<string, Vocabulary>();
const byIdentity = new WeakMap<object, Vocabulary>();
let builtIn: Vocabulary | undefined;

export function vocabularyFor(added?: Record<string, AddedLanguage>) {
  builtIn ??= new Vocabulary();
  if (!added) return builtIn;
  const known = byIdentity.get(added);
  if (known) return known;
  const key = JSON.stringify(added);
  const vocabulary = byContent.get(key) ?? new Vocabulary(added);
  if (byContent.size >= MAX_CACHED_VOCABULARIES) byContent.clear();
  byContent.set(key, vocabulary);
  byIdentity.set(added, vocabulary);
  return vocabulary;
}

export const INNOCENT: Pick = ({ innocent }) => innocent;
export const CONTRAST: Pick = ({ contrast }) => contrast;
