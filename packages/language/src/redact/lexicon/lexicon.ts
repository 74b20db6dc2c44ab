import WORDS from "./words.txt?raw";

/** The letters that follow a word in words.txt, which scripts/build/lexicon.mjs writes. */
const FLAGS = {
  commonEnglish: "c",
  rarerEnglish: "r",
  englishStopWord: "e",
  foreignWord: "f",
  foreignStopWord: "x",
  givenName: "g",
  /** Far more often a given name than anything else. */
  usualGivenName: "G",
  surname: "s",
  place: "p",
  organization: "o",
};

/** What a word, or the first two words of a phrase, is listed as. */
export class Entry {
  constructor(readonly flags: string) {}

  is(sort: keyof typeof FLAGS) {
    return this.flags.includes(FLAGS[sort]);
  }
}

const UNLISTED = new Entry("");
const MAX_CACHED = 5000;
/**
 * Caches only listed words, keyed by the lexicon's own string, so that no user text stays in
 * memory.
 */
const cache = new Map<string, Entry>();

/** A binary search in the sorted text itself, so that nothing is parsed at start-up. */
export function lookUp(key: string) {
  const cached = cache.get(key);
  if (cached) return cached;
  let low = 0;
  let high = WORDS.length;
  while (low < high) {
    const start = WORDS.lastIndexOf("\n", ((low + high) >> 1) - 1) + 1;
    let at = 0;
    while (at < key.length && WORDS.charCodeAt(start + at) === key.charCodeAt(at)) at++;
    const order = WORDS.charCodeAt(start + at) - (at < key.length ? key.charCodeAt(at) : 9);
    if (order === 0) {
      const entry = new Entry(WORDS.slice(start + at + 1, WORDS.indexOf("\n", start)));
      if (cache.size >= MAX_CACHED) cache.clear();
      cache.set(WORDS.slice(start, start + at), entry);
      return entry;
    }
    if (order < 0) low = WORDS.indexOf("\n", start) + 1;
    else high = start;
  }
  return UNLISTED;
}
