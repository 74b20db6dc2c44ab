import { keyOf } from "./lexicon/key.mjs";

const plain = (phrase: string) =>
  ` ${keyOf(phrase.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " "))
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim()} `;

const bothForms = (phrase: string) => `${plain(phrase)}|${plain(phrase.toLowerCase())}`;

/** A phrase, or a list that many texts share, such as a kind's choices. A list is normalized once, so it must not change. */
export type KeptPhrase = string | readonly string[];

const normalizedLists = new WeakMap<readonly string[], string>();

function normalized(kept: KeptPhrase) {
  if (typeof kept === "string") return bothForms(kept);
  const text = normalizedLists.get(kept) ?? kept.map(bothForms).join("|");
  normalizedLists.set(kept, text);
  return text;
}

/**
 * Returns a test of whether some words are adjacent in one of the phrases, ignoring case and
 * punctuation: "Morgan Stanley" is in "morgan_stanley_uk". The phrases are loaded lazily.
 */
export function keptPhrases(phrases: () => readonly KeptPhrase[]) {
  let all: string[] | undefined;
  return (words: string) => {
    all ??= phrases().map(normalized);
    if (all.length === 0) return false;
    const wanted = plain(words.toLowerCase());
    return all.some((text) => text.includes(wanted));
  };
}
