import { keyOf } from "./lexicon/key.mjs";
import { before } from "./nearby.ts";
import { MONTHS, ORDINARY_WORDS, PARTICLES } from "./ordinary-words.ts";
import { type Finder, HIDDEN, type Span, searchable } from "./spans.ts";

// These scripts put no space between a name and the words or endings around it.
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
const WORD = new RegExp(String.raw`(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`, "gu");
const UNSPACED_WORD = new RegExp(`[${UNSPACED}ー]+`, "gu");

type Word = { key: string; start: number; end: number };

/** Finds each name whole or in parts, whatever its letter case and accents. */
export function nameFinder(names: readonly string[]): Finder {
  const views = names.map(searchable);
  const parted = views.map((name) => wordsOf(name).map(({ key }) => key));
  const wholes = new Set(parted.map((keys) => keys.join(" ")));
  const parts = new Set(parted.flatMap((keys) => [...keys, keys.join("")]));
  // Each part with those that may come next, as middle names are often left out.
  const pairs = new Set(
    parted.flatMap((keys) => keys.flatMap((key, at) => keys.slice(at + 1, at + 5).map((next) => `${key} ${next}`))),
  );
  const unspaced = new Set(
    views
      .map((name) => name.match(UNSPACED_WORD) ?? [])
      .flatMap((pieces) => [pieces.join(""), ...pieces])
      .filter((piece) => piece.length > 1),
  );

  return (text) => {
    const runs: [Word, ...Word[]][] = [];
    for (const word of wordsOf(text)) {
      if (!parts.has(word.key)) continue;
      const run = runs.at(-1);
      const last = run?.at(-1);
      if (last && pairs.has(`${last.key} ${word.key}`) && adjoin(text, last, word)) run?.push(word);
      else runs.push([word]);
    }
    const isName = (run: [Word, ...Word[]]) => {
      const keys = run.map(({ key }) => key);
      if (run.length === 1) return isNameAlone(text, run[0]);
      return wholes.has(keys.join(" ")) || !keys.every(isParticle);
    };
    const spans = runs
      .filter(isName)
      .map((run): Span => ({ start: run[0].start, end: (run.at(-1) ?? run[0]).end, label: "name" }));
    for (const piece of unspaced) {
      for (let start = text.indexOf(piece); start >= 0; start = text.indexOf(piece, start + piece.length))
        spans.push({ start, end: start + piece.length, label: "name" });
    }
    return spans;
  };
}

function wordsOf(text: string): Word[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    key: keyOf(word),
    start: index,
    end: index + word.length,
  }));
}

function isParticle(key: string) {
  return key.length < 2 || PARTICLES.has(key) || /^\d+$/.test(key);
}

function adjoin(text: string, first: Word, second: Word) {
  const gap = text.slice(first.end, second.start);
  return /^(?:\s{1,2}|[-'._])$/.test(gap) || (gap === ". " && isParticle(first.key));
}

const AFTER_TITLE = /\b(?:mrs?|ms|miss|mx|dr|prof|named|dear|hi|thanks|cc|ask(?:ed)?|told|spoke (?:to|with))[.,]? $/i;
const AFTER_ARTICLE = /\b(?:the|an?|this|that|their|his|her|our|your|my|no|each|full|same) $/i;
const BEFORE_VERB =
  /^(?:'s\b| (?:said|says|ask(?:ed|s)|call(?:ed|s)|wants?|wrote|told|agreed|confirmed|complained)\b)/i;
const SENTENCE_START = /(?:^|[.!?\n])[ "'(]*$/;
const AS_MODAL =
  /^(?:will|may|can|do) (?:not|be|have|need|do|you|we|i|they|it|approve|deny|refund|check|follow|send)\b/i;
const AS_ORDER = /^(?:mark|bill|grant|chase|check|pay|ship|refund) (?:as|the|an?|it|this|them|him|her)\b/i;
const AS_OBJECT = /\b(?:for|with|by|from|per) (?:mark|bill|grant|will|rose|sue|max)$/;

/** Whether one part of a name, with none of the others beside it, means the person. */
function isNameAlone(text: string, { key, start, end }: Word) {
  const word = text.slice(start, end);
  const lead = before(text, start, 16);
  const rest = text.slice(end, end + 16);
  if (key.length < 2 || /^\d+$/.test(key) || /^'t\b/i.test(rest)) return false;
  if (!PARTICLES.has(key) && !ORDINARY_WORDS.has(key) && !MONTHS.has(key)) return true;
  const isCapitalized = word !== word.toLowerCase();
  if (PARTICLES.has(key)) return isCapitalized && !rest.startsWith(` ${HIDDEN}`) && BEFORE_VERB.test(rest);
  if (AFTER_TITLE.test(lead) && (isCapitalized || key.length > 3)) return true;
  if (BEFORE_VERB.test(rest) && !AFTER_ARTICLE.test(lead) && key.length > 2) return true;
  if (
    MONTHS.has(key) &&
    (/(?:\d(?:st|nd|rd|th)?(?: of)?|\b(?:in|since|until|last|next)) $/i.test(lead) || /^ \d/.test(rest))
  )
    return false;
  if (MONTHS.has(key) && key !== "may") return true;
  if (!isCapitalized) return AS_OBJECT.test(lead + word);
  return !(SENTENCE_START.test(lead) && (AS_MODAL.test(word + rest) || AS_ORDER.test(word + rest)));
}
