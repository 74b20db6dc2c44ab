import { inWords } from "../english.ts";
import { TRADITIONAL } from "../languages/chinese-traditional.ts";

const UNSPACED_LETTER = "\\p{scx=Han}\\p{scx=Hira}\\p{scx=Kana}\\p{sc=Thai}\\p{sc=Khmer}\\p{sc=Lao}\\p{sc=Myanmar}";
/** A letter of a script that is written without spaces. */
export const UNSPACED = new RegExp(`[${UNSPACED_LETTER}]`, "u");
const SCRIPT_CHANGE = new RegExp(`(?<=[${UNSPACED_LETTER}])(?=[a-zа-я])|(?<=[a-zа-я])(?=[${UNSPACED_LETTER}])`, "gu");
const STRAY_SPACE = new RegExp(
  `(?<=[${UNSPACED_LETTER}]) (?=[${UNSPACED_LETTER}\\d])|(?<=\\d) (?=[${UNSPACED_LETTER}])`,
  "gu",
);
const PLAIN_LETTERS = new Map([
  ...Object.entries({ ß: "ss", ł: "l", œ: "oe", æ: "ae", ø: "o", đ: "d", ı: "i", ς: "σ" }),
  ...TRADITIONAL.split(/\s+/).map((pair) => [...pair] as [string, string]),
]);

/** Drops case, width and accents, and simplifies Chinese characters. The voicing marks of kana stay. */
export function fold(text: string) {
  if (!/[^ -~\n]/.test(text)) return text.toLowerCase();
  return (
    text
      .normalize("NFKD")
      .toLowerCase()
      // Italian for age, which without its accent would be a time of arrival.
      .replace(/(?<![a-z])eta[\u0300\u0301]/g, "etaa")
      .replace(/[\u0300-\u036f]|\p{Cf}/gu, "")
      .normalize("NFC")
      .replace(/[^ -~]/g, (letter) => PLAIN_LETTERS.get(letter) ?? letter)
  );
}

/** Text as patterns read it: folded words with one space between them, and " , " wherever a clause ends. */
export function normalize(text: string) {
  const spaced = fold(text)
    .replace(/\b([a-z])\.(?=[a-z]\b)/g, "$1")
    .replace(/(?<=\d)[.,:](?=\d)/g, " ")
    .replace(/[,.;:!?()\n—–、。¡¿]| - /g, " , ")
    .replace(/[^\p{L}\p{M}\p{N},]+/gu, " ")
    .replace(/(?<=[a-zа-я])(?=\d)|(?<=\d)(?=[a-zа-я])/g, " ")
    .replace(/,(?: ,)+/g, ",")
    .replace(/^ ?(?:, )?| ?(?:, ?)?$/g, "");
  return UNSPACED.test(spaced) ? spaced.replace(SCRIPT_CHANGE, " ").replace(STRAY_SPACE, "") : spaced;
}

/** "CustomerAge", "customer.age" and "CUSTOMER_AGE" all become "customer age". */
export const plain = (name: string) =>
  normalize(inWords(name.normalize("NFKC").replace(/\p{Cf}/gu, ""))).replaceAll(" , ", " ");
