import { stemmer } from "stemmer";
import type { Word } from "./words.ts";

const PREFIX = 3;

/** Whether two forms are one word, however it is inflected. */
function isSameWord(a: Word, b: Word) {
  if (a.form === b.form) return true;
  const [shorter, longer] = [Math.min(a.form.length, b.form.length), Math.max(a.form.length, b.form.length)];
  let shared = 0;
  while (shared < shorter && a.form[shared] === b.form[shared]) shared++;
  // The stemmer leaves "loyal" and "loyalty" apart.
  if (a.isEnglish && b.isEnglish) return shared === shorter && shorter >= 5 && longer - shorter <= 2;
  // Other languages inflect at the end too. Comparing beginnings also serves a host's language, and missing accents.
  return shared >= 4 && longer - shared <= (shared >= 6 ? 3 : shared >= 5 ? 2 : 1);
}

/** An index that finds items by a word in any inflection or language, without a full scan. */
export class WordIndex<Item> {
  readonly #byPrefix = new Map<string, [Word, Item][]>();
  readonly #byConcept = new Map<string, [Word, Item][]>();

  add(word: Word, item: Item) {
    const file = (map: Map<string, [Word, Item][]>, key: string) =>
      map.get(key)?.push([word, item]) ?? map.set(key, [[word, item]]);
    file(this.#byPrefix, word.form.slice(0, PREFIX));
    for (const key of meaningsOf(word)) file(this.#byConcept, key);
  }

  /**
   * Two English words match only if they are the same word. English synonyms exist only to link
   * translations.
   */
  find(word: Word) {
    const alike = (this.#byPrefix.get(word.form.slice(0, PREFIX)) ?? []).filter(([other]) => isSameWord(word, other));
    const translated = meaningsOf(word)
      .flatMap((key) => this.#byConcept.get(key) ?? [])
      .filter(([other]) => !(word.isEnglish && other.isEnglish));
    return new Set([...alike, ...translated].map(([, item]) => item));
  }
}

/** English stems. A host's glossary may translate a word that the English glossary lacks. */
export const meaningsOf = ({ form, concepts, isEnglish }: Word) => [
  ...concepts.map((concept) => stemmer(concept)),
  ...(isEnglish ? [form] : []),
];
