import { stemmer } from "stemmer";

/** Generic words that occur in reasons on any subject. */
const EVERYDAY = new Set(
  `about above accept after again against agent agree all allow already also always and another any anyway approval
   approve are around ask back bad been before being below best better big both boss but buyer call came can cannot case
   change check clear clearly client come confirm correct could customer decide decision decline default deny did didn
   discretion discuss does doesn doing don done down due each earlier either else enough escalate even ever every
   exception fair few fine fix for from gave get give given going gone good got had has hasn have having her here him his
   how however instead into isn issue its judgement judgment just keep know last lead less let like likely look lot made
   make manager manual manually many may maybe might mistake more most much must need never new next nor normal not note
   nothing now obviously off okay once one only other our out over overrode override overrule own per person please
   policy proposal put quite rather really reason reasonable refuse reject request review right rule said same saw say
   see seem seen she should since some something still such supervisor sure take talk team than thank that the their
   them then there these they thing think this those though through time today told too took two under until upon use
   user usual valid very want was wasn way well went were what when where which while who why will with within without
   won would wrong yes yesterday yet you your`
    .split(/\s+/)
    .map(stemmer),
);

const MAX_CHARACTERS = 500;
/** Placeholders and parts of codes such as "A12-xyz" are not captured as words. */
const TOKEN = /\[[^\]]*\]|[\p{L}\p{M}]*\p{N}[\p{L}\p{M}\p{N}-]*|([\p{L}\p{M}]+)|[^\s\p{L}]/gu;
const BEFORE_A_NAME =
  /(?:\b(?:mrs?|ms|miss|mx|dr|per|cc|ask|asked|told|thanks|named|(?:spoke|spoken|talked) (?:to|with)|(?:agreed|checked|cleared|confirmed|discussed) with|(?:approved|agreed|authori[sz]ed|cleared|confirmed|requested|off|ok\S*) by)\.? |@)$/i;
const AFTER_A_NAME =
  /^ (?:said|says|asked|asks|called|wants|wrote|told|agreed|agrees|approved|approves|signed|insisted|ok\S*|from|in (?:finance|legal|sales))\b/i;
/** Endings that names seldom have. */
const COMMON_NOUN = /^.{4,}(?:nty|lty|ity|tion|sion|ment|ing|age|ed|ive|ship|able|ness|ery)s?$/;

/** A word or two of a reason. */
export interface Term {
  /** The stemmed words, so that inflections share a key. */
  key: string;
  words: string;
  /**
   * True if it is written or positioned like a name, false if clearly not, and undefined if
   * unclear.
   */
  isName: boolean | undefined;
}

export const stemOf = (word: string) => stemmer(word.toLowerCase());

/** The content words of a reason, and each adjacent pair of them. */
export function termsOf(reason: string): Term[] {
  const text = reason.slice(0, MAX_CHARACTERS);
  const terms = new Map<string, Term>();
  let last: Term | undefined;
  for (const { 1: word, index } of text.matchAll(TOKEN)) {
    const key = word && word.length > 2 && word.length < 30 ? stemOf(word) : undefined;
    if (!word || !key || EVERYDAY.has(key)) {
      last = undefined;
      continue;
    }
    const [lead, rest] = [text.slice(Math.max(0, index - 24), index), text.slice(index + word.length)];
    const isCapitalized = /^\p{Lu}\p{Ll}/u.test(word);
    const words = isCapitalized || word.length > 4 ? word.toLowerCase() : word;
    const isName =
      BEFORE_A_NAME.test(lead) || AFTER_A_NAME.test(rest) || (isCapitalized && !/(?:^|[.!?:\n])\s*$/.test(lead));
    const isPlain = word === word.toLowerCase() || /^\p{Lu}{3}$/u.test(word) || COMMON_NOUN.test(words);
    const term = { key, words, isName: isName ? true : isPlain ? false : undefined };
    terms.set(key, term);
    if (last) {
      const pair = { key: `${last.key} ${key}`, words: `${last.words} ${words}` };
      terms.set(pair.key, { ...pair, isName: last.isName || term.isName });
    }
    last = term;
  }
  return [...terms.values()];
}
