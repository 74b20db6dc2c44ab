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

/** A binary search in the sorted text itself, so that nothing is parsed at start-up or held twice. */
export function lookUp(key: string) {
  let low = 0;
  let high = WORDS.length;
  while (low < high) {
    const start = WORDS.lastIndexOf("\n", ((low + high) >> 1) - 1) + 1;
    let at = 0;
    while (at < key.length && WORDS.charCodeAt(start + at) === key.charCodeAt(at)) at++;
    const order = WORDS.charCodeAt(start + at) - (at < key.length ? key.charCodeAt(at) : 9);
    if (order === 0) return new Entry(WORDS.slice(start + at + 1, WORDS.indexOf("\n", start)));
    if (order < 0) low = WORDS.indexOf("\n", start) + 1;
    else high = start;
  }
  return new Entry("");
}
