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
/**
 * "Exception", "this time" and "pregnant" in common unsupported languages. A reason of one or two words is too short
 * for the detector, and these are the ones that must not go unnoticed.
 */
const TELLTALES: Record<string, RegExp> = {
  tr: /\b(?:istisna|seferlik|kerelik|hamile\b)/,
  sv: /\b(?:undantag|engangs|gravid\b)/,
  da: /\bundtagelse/,
  no: /\bunntak/,
  fi: /\b(?:poikkeu|raskaana)/,
  cs: /\b(?:vyjim[ek]|tentokrat|tehotn)/,
  sk: /\bvynim[ok]/,
  hu: /\b(?:kivetel|terhes)/,
  ro: /\b(?:exceptie\b|insarcinat)/,
  hr: /\b(?:iznim[kn]|izuzet[an]|trudna je)/,
  ms: /\b(?:pengecualian|kali ini|hamil\b)/,
  vi: /\b(?:lan nay|ngoai le|mang thai)\b/,
  hi: /\b(?:(?:is|ek) baar|sirf|garbhvati)\b/,
};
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

  const codes = vocabulary.codes.map((code) => SAME_LANGUAGE[code] ?? code);
  const folded = fold(text);
  const told = Object.keys(TELLTALES).filter((code) => TELLTALES[code]?.test(folded));
  if (told.length > 0 && !told.some((code) => codes.includes(code))) return true;

  const spaced = words.filter((word) => !UNSPACED.test(word));
  const unknown = spaced.filter((word, at) => {
    if (isKnownWord(vocabulary, fold(word)) || isEnglishWord(fold(word), true)) return false;
    return !(/^\p{Lu}\p{Ll}/u.test(word) && (at > 0 || isName(word)));
  });
  if (unknown.length === 0 || unknown.length * 3 < spaced.length || unknown.join("").length < 5) return false;

  const sample = spaced.join(" ").toLowerCase();
  const scores = Object.entries(eld.detect(sample).getScores());
  const best = (isRead: boolean) =>
    Math.max(0, ...scores.filter(([code]) => codes.includes(code) === isRead).map(([, score]) => score));
  const lead = best(false) - best(true);
  if (FOREIGN_LETTER.test(unknown.join("").toLowerCase())) return lead > 0 || scores.length === 0;
  const leads = /\p{sc=Cyrillic}/u.test(sample) ? LEAD.cyrillic : LEAD.latin;
  return best(false) >= MIN_SCORE && lead >= (leads[Math.min(spaced.length, leads.length) - 1] as number);
}
