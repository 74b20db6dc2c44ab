/** @type {Record<string, string>} */
const PLAIN_LETTERS = { ß: "ss", ı: "i", ł: "l", ø: "o", đ: "d", ς: "σ", æ: "ae" };

/** A word in small letters and without accents, as it is compared and looked up. @param {string} word */
export function keyOf(word) {
  const lower = word.toLowerCase();
  if (/^\w+$/.test(lower)) return lower;
  return lower.normalize("NFKD").replace(/\p{M}|[ßıłøđςæ]/gu, (letter) => PLAIN_LETTERS[letter] ?? "");
}
