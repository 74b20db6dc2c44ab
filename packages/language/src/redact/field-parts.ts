import { inWords } from "../english.ts";
import { type KeptPhrase, keptPhrases } from "./kept.ts";
import { NAMES_THAT_ARE_WORDS } from "./ordinary-words.ts";
import { redact } from "./redact.ts";
import { isEnglish, isForeign, isListedName, languageOf, type Word, wordsOf } from "./words.ts";

/** Given names that in data are far more often abbreviations. */
const ABBREVIATIONS = new Set(
  "max min eta ean iva ira sim vin eur aud cad usd ach sepa visa amex val del sub".split(" "),
);

const wordsIn = (text: string) => wordsOf(inWords(text).replace(/[\d_.-]/g, " "));
const isGivenName = ({ key, entry }: Word) =>
  key.length > 2 && entry.is("usualGivenName") && !isEnglish(entry) && !ABBREVIATIONS.has(key);

const ILLNESS =
  /\b(?:diabet|asthma|cancer|hypertension|depression|anxiety|epilep|dementia|schizophreni|bipolar|arthritis|hepatitis|migraine|chemotherap|dialysis|abortion|adhd\b|copd\b|hiv\b)/i;

/** Whether a short value names a common illness or treatment. It shows what a field such as `conditions` holds. */
export const namesIllness = (text: string) => ILLNESS.test(inWords(text));

/** Whether a value starts with a name that is also a word, such as "Bill", for a field that holds people. */
export const isWordlikeName = (text: string) => NAMES_THAT_ARE_WORDS.has(wordsIn(text)[0]?.key ?? "");

/** The words of an English text that no list has, other than acronyms and `terms`. Any of them may be a name. */
export function unknownWords(text: string, terms: () => readonly KeptPhrase[]) {
  const words = wordsOf(text);
  if (languageOf(words) === "foreign") return [];
  const isKept = keptPhrases(terms);
  const unknown = words.filter(({ key, entry, isUpperCase }) => !entry.flags && key.length > 3 && !isUpperCase);
  return unknown.map(({ key }) => key).filter((key) => !isKept(key));
}

/** Whether a short value, or an object's key, is a person's name or holds a contact detail: "ann_lee", "Maria". */
export function looksPersonal(text: string) {
  const words = wordsIn(text);
  const isName = words.some(isGivenName) && words.every(({ entry }) => isListedName(entry) || !isEnglish(entry));
  return isName || (/[\s\d@]|[^\p{sc=Latin}\p{P}]/u.test(text) && redact(text) !== text);
}

/** Whether a key is made of dictionary words and short abbreviations, as a field's name is and a user name is not. */
export const isOrdinaryKey = (key: string) =>
  !/\p{Lo}/u.test(key) &&
  wordsIn(key).every(
    ({ key: word, entry }) =>
      isEnglish(entry) || ABBREVIATIONS.has(word) || (!isListedName(entry) && (word.length <= 4 || isForeign(entry))),
  );
