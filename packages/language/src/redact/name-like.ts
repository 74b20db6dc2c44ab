import { lookUp } from "./lexicon/lexicon.ts";
import { SURNAME_PARTICLES, TITLES } from "./ordinary-words.ts";
import { beforeCompanyWord } from "./person-cues.ts";
import { isEnglish, isListedName, wordsOf } from "./words.ts";

/**
 * Whether a value could be a person's name, for a caller that has another reason to expect one, such as a column's
 * heading. "Hope Park" and "jsmith" could be. "Small Business", "Royal Mail" and "New Zealand" could not.
 */
export function couldBeName(value: string) {
  const words = wordsOf(value.replace(/[\d_]/g, " ")).filter(
    ({ key }) => key.length > 1 && !SURNAME_PARTICLES.has(key),
  );
  const [first, second] = words;
  if (!first) return /\p{Lo}/u.test(value);
  if (second && TITLES.has(first.key)) return true;
  if (words.some(({ end }) => beforeCompanyWord(value, end))) return false;
  const phrase = second ? lookUp(`${first.key} ${second.key}`) : first.entry;
  if (phrase.is("organization") || (phrase.is("place") && !phrase.is("givenName"))) return false;
  if (!second) return !isEnglish(first.entry);
  return (
    (first.entry.is("usualGivenName") && !isEnglish(first.entry)) ||
    words.every(({ entry }) => isListedName(entry) || !isEnglish(entry))
  );
}
