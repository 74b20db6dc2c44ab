import { inWords } from "../english.ts";
import { redact } from "./redact.ts";
import { isEnglish, isForeign, isListedName, type Word, wordsOf } from "./words.ts";

/** Given names that in data are far more often abbreviations. */
const ABBREVIATIONS = new Set(
  "max min eta ean iva ira sim vin eur aud cad usd ach sepa visa amex val del sub".split(" "),
);

const wordsIn = (text: string) => wordsOf(inWords(text).replace(/[\d_.-]/g, " "));
const isGivenName = ({ key, entry }: Word) =>
  key.length > 2 && entry.is("usualGivenName") && !isEnglish(entry) && !ABBREVIATIONS.has(key);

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
