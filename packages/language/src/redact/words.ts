import { keyOf } from "./lexicon/key.mjs";
import { Entry, lookUp } from "./lexicon/lexicon.ts";

/** A word of the text, and what the lexicon says of it. */
export interface Word {
  key: string;
  start: number;
  end: number;
  /** "Maria", but neither "maria" nor "MARIA", whose case says nothing. */
  isCapitalized: boolean;
  isUpperCase: boolean;
  entry: Entry;
}

const LETTER = String.raw`[\p{Lu}\p{Ll}\p{M}]`;
const WORD = new RegExp(String.raw`(?<![\d_])[\d_]*${LETTER}(?:${LETTER}|[\d_]|(?:-|'(?![sS]\b))(?=${LETTER}))*`, "gu");
const MAX_WORD_LENGTH = 40;

/** The words in scripts that have letter case. Codes such as "V11" and "order_id" are left out. */
export function wordsOf(text: string) {
  const words: Word[] = [];
  WORD.lastIndex = 0;
  for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
    const { 0: word, index: start } = match;
    if (word.length > MAX_WORD_LENGTH || /[\d_]/.test(word)) continue;
    const key = keyOf(word);
    const isUpperCase = word === word.toUpperCase();
    const isCapitalized = !isUpperCase && /^(?:al-|el-|d')?\p{Lu}/u.test(word);
    words.push({ key, start, end: start + word.length, isCapitalized, isUpperCase, entry: entryOf(key) });
  }
  return words;
}

/** "Jean-Luc" is a name and "follow-up" a word because their parts are. */
function entryOf(key: string) {
  const entry = lookUp(key);
  if (entry.flags || !/['-]/.test(key)) return entry;
  if (/'(?:t|m|d|ll|ve|re)$/.test(key)) return lookUp("the");
  const phrase = lookUp(key.replace("-", " "));
  if (phrase.flags || !key.includes("-")) return phrase;
  const parts = key.split("-").map(lookUp);
  return (
    parts.find((part) => isEnglish(part) && !isListedName(part)) ??
    parts.find((part) => !isEnglish(part)) ??
    new Entry("c")
  );
}

/** "Harry" and "john" are in the dictionary too, but are seldom meant so. */
export const isEnglish = (entry: Entry) =>
  entry.is("commonEnglish") || entry.is("englishStopWord") || (entry.is("rarerEnglish") && !entry.is("usualGivenName"));

export const isForeign = (entry: Entry) => entry.is("foreignWord") || entry.is("foreignStopWord");

export const isListedName = (entry: Entry) => entry.is("givenName") || entry.is("surname");

/** A text that is too short to tell, such as two German nouns, is neither. */
export function languageOf(words: readonly Word[]) {
  let balance = 0;
  for (const { entry } of words) {
    if (isEnglish(entry)) balance -= isForeign(entry) ? 0 : 1;
    else if (!isListedName(entry) && isForeign(entry)) balance += 1;
  }
  return balance === 0 ? "unknown" : balance > 0 ? "foreign" : "english";
}
