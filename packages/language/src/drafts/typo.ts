import { isSignificant } from "./words.ts";

const ARTICLES = ["a", "an", "the"];
/** “Illegal” is one doubled letter from “legal”. */
const NEGATING = ["a", "il", "im", "in", "ir", "un"];
const CONTRACTIONS = [
  [/\bcan't|\bcannot/g, "can not"],
  [/\bwon't/g, "will not"],
  [/\b(do|does|did|is|are|was|were|has|have|had|would|could|should)n'?t\b/g, "$1 not"],
  [/'ll\b/g, " will"],
  [/'re\b/g, " are"],
  [/'ve\b/g, " have"],
  [/\bi'm\b/g, "i am"],
  [/\b(it|that|there)'s\b/g, "$1 is"],
] as const;

const spelledOut = (words: readonly string[]) =>
  CONTRACTIONS.reduce((text, [short, long]) => text.replace(short, long), words.join(" "))
    .split(" ")
    .filter((word) => word && !ARTICLES.includes(word));

/** One letter added, dropped or changed, or two swapped. */
function isOneEditApart(a: string, b: string) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const sameFrom = (inA: number, inB: number) => a.slice(at + inA) === b.slice(at + inB);
  return (
    sameFrom(1, 1) || sameFrom(1, 0) || sameFrom(0, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && sameFrom(2, 2))
  );
}

function isMisspelling(a: string, b: string) {
  if (a === b) return true;
  if (NEGATING.some((prefix) => a === prefix + b || b === prefix + a) && Math.min(a.length, b.length) > 4) return false;
  const significant = [a, b].filter(isSignificant).length;
  // "Mondy" for "Monday" is a typo, but "now" for "not" is not.
  if (significant === 2 || /\d/.test(a + b) || Math.min(a.length, b.length) < (significant === 1 ? 5 : 2)) return false;
  const undoubled = (word: string) => word.replace(/(.)\1/gu, "$1");
  return isOneEditApart(a, b) || isOneEditApart(undoubled(a), undoubled(b));
}

/** Whether a replacement only fixes spelling, spacing, an article or a contraction. */
export function isTypo(removed: readonly string[], added: readonly string[]) {
  const joined = (words: readonly string[]) => words.join("").replace(/['-]/g, "");
  if (joined(removed) === joined(added) && !/\d/.test(joined(added))) return true;
  const [before, after] = [spelledOut(removed), spelledOut(added)];
  if (before.length === after.length) return before.every((word, at) => isMisspelling(word, after[at] as string));
  // A misspelled article was not recognized and dropped above, so also compare the original words.
  return removed.length === added.length && removed.every((word, at) => isMisspelling(word, added[at] as string));
}
