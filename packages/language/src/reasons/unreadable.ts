import { eld } from "eld/extrasmall";
import { fold, UNSPACED } from "../reading/normalize.ts";
import type { Vocabulary } from "../reading/vocabulary.ts";
import { isEnglishWord, isKnownWord } from "../reading/words.ts";
import { lookUp } from "../redact/lexicon/lexicon.ts";

const MAX_CHARACTERS = 300;
/**
 * The margin by which another language must outscore every supported one. Shorter texts need a
 * larger margin.
 */
const LEAD = { latin: [0.45, 0.12, 0.06], cyrillic: [0.15, 0.04, 0.02] };
const MIN_SCORE = 0.66;
const SCRIPTS_READ = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Han}\p{scx=Hira}\p{scx=Kana}]/u;
/** Letters that no built-in language has. */
const FOREIGN_LETTER = /[ğışřěůőűåøþðășțđơưạảấầếệộớờợữәіїєґўјљњћђџқңғүұөһ]/;
/** Languages that the detector tells apart, and that one file serves. */
const SAME_LANGUAGE: Record<string, string> = { id: "ms", nb: "no", nn: "no", fil: "tl", bs: "hr" };

function isName(word: string) {
  const entry = lookUp(fold(word));
  return entry.is("givenName") || entry.is("surname") || entry.is("place") || entry.is("organization");
}

function isWrittenIn(code: string, word: string) {
  const { script = "Zyyy" } = new Intl.Locale(code).maximize();
  try {
    return new RegExp(`\\p{sc=${script === "Kore" ? "Hang" : script}}`, "u").test(word);
  } catch {
    // ISO 15924 has codes for variants of a script, such as Hant, that Unicode does not.
    return false;
  }
}

/**
 * Whether a reason is in an unsupported language, so that a one-off or a protected trait in it
 * would be missed. Codes, abbreviations, names and jargon belong to no language, and do not count.
 */
export function isUnreadable(vocabulary: Vocabulary, reason: string) {
  const text = reason.slice(0, MAX_CHARACTERS).normalize("NFKC");
  const hasLowerCase = /\p{Ll}/u.test(text);
  const tokens = text.replace(/\[[a-z -]+\]|\S*[\d@_/\\]\S*(?<=[ -~])(?!\S)/g, " ").match(/[\p{L}\p{M}]+/gu) ?? [];
  const isAbbreviation = (word: string) => /^[A-Z]+s?$/.test(word) && (hasLowerCase || word.length < 5);
  const words = tokens.filter((word) => word.length > 1 && !isAbbreviation(word));

  const inOtherScript = words.filter((word) => !SCRIPTS_READ.test(word));
  if (inOtherScript.length > 0 && inOtherScript.join("").length * 4 >= words.join("").length)
    return !vocabulary.codes.some((code) => inOtherScript.some((word) => isWrittenIn(code, word)));

  const spaced = words.filter((word) => !UNSPACED.test(word));
  const unknown = spaced.filter((word, at) => {
    const folded = fold(word);
    if (isKnownWord(vocabulary, folded) || isEnglishWord(folded, true)) return false;
    return !(/^\p{Lu}\p{Ll}/u.test(word) && (at > 0 || isName(word)));
  });
  if (unknown.length === 0 || unknown.length * 3 < spaced.length || unknown.join("").length < 5) return false;

  const codes = vocabulary.codes.map((code) => SAME_LANGUAGE[code] ?? code);
  const sample = spaced.join(" ").toLowerCase();
  const scores = Object.entries(eld.detect(sample).getScores());
  const best = (isRead: boolean) =>
    Math.max(0, ...scores.filter(([code]) => codes.includes(code) === isRead).map(([, score]) => score));
  const lead = best(false) - best(true);
  if (FOREIGN_LETTER.test(unknown.join("").toLowerCase())) return lead > 0 || scores.length === 0;
  const leads = /\p{sc=Cyrillic}/u.test(sample) ? LEAD.cyrillic : LEAD.latin;
  return best(false) >= MIN_SCORE && lead >= (leads[Math.min(spaced.length, leads.length) - 1] as number);
}
