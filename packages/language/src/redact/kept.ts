import { keyOf } from "./lexicon/key.mjs";

const plain = (phrase: string) =>
  ` ${keyOf(phrase.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " "))
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim()} `;

/**
 * A test of whether some words stand together in one of the phrases, whatever their case and punctuation:
 * "Morgan Stanley" does in "morgan_stanley_uk". The phrases are read only if a text gives cause to ask.
 */
export function keptPhrases(phrases: () => readonly string[]) {
  let all: string | undefined;
  return (words: string) => {
    all ??= phrases()
      .flatMap((phrase) => [plain(phrase), plain(phrase.toLowerCase())])
      .join("|");
    return all !== "" && all.includes(plain(words.toLowerCase()));
  };
}
