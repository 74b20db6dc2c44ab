import { keyOf } from "./lexicon/key.mjs";
import { lookUp } from "./lexicon/lexicon.ts";
import type { Span } from "./spans.ts";
import { isEnglish } from "./words.ts";

/** Two words of a file's name or a user name, as in "john_smith_w2.pdf" and "Receipt-Tom-Okafor.png". */
const PAIR = /(?<!\p{L})(\p{L}{3,20})(?=(?:_|-(?=[\p{L}\d_-]{1,80}\.\p{L}{3,4}(?!\p{L})))(\p{L}{3,20})(?!\p{L}))/gu;

function isFullName(givenName: string, surname: string) {
  const [given, family] = [lookUp(keyOf(givenName)), lookUp(keyOf(surname))];
  // "max_price" is a field.
  if (!given.is("usualGivenName") || isEnglish(given) || given.is("organization")) return false;
  return family.is("surname") || (!family.flags && surname.length > 4);
}

/** Names whose parts are joined into one word, which is otherwise taken for a code. */
export function findJoinedNames(text: string, isKept: (phrase: string) => boolean): Span[] {
  if (!/[_-]/.test(text)) return [];
  return [...text.matchAll(PAIR)].flatMap(({ 1: first = "", 2: second = "", index: start }) =>
    (isFullName(first, second) || isFullName(second, first)) && !isKept(`${first} ${second}`)
      ? { start, end: start + first.length + 1 + second.length, label: "name" as const }
      : [],
  );
}
