import type { Cell } from "../file/sheet.ts";
import type { Entry } from "../file/table.ts";

/** The same for "Changed mind", "changed_mind" and "changed mind.". */
export const wordKey = (cell: Cell) =>
  String(cell)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=\p{L})[-_](?=\p{L})|\s+/gu, " ")
    .replace(/(?<=\p{L})\.$/u, "");

const TRUTHS = new Map([
  ...["yes", "y", "true"].map((word) => [word, true] as const),
  ...["no", "n", "false"].map((word) => [word, false] as const),
]);

export const truthIn = (cell: Cell) => TRUTHS.get(wordKey(cell));

/** How people and exports write "no value". Among choices these may be values: NA is also North America. */
export const isBlank = (cell: Cell) =>
  typeof cell === "string" && /^(#?n\/?a|n\.a\.|nan|null|\\n|[-–—?]|--)$/i.test(cell);

export const isSpreadsheetError = (cell: Cell) =>
  typeof cell === "string" && /^#(DIV\/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|ERROR\S*|#{2,})$/.test(cell);

/** The different words among the entries, commonest first, each in its commonest spelling. */
export function wordsOf(entries: readonly Entry[]) {
  const words = new Map<string, { count: number; spellings: Map<string, number> }>();
  for (const { cell, count } of entries) {
    const key = wordKey(cell);
    const word = words.get(key) ?? { count: 0, spellings: new Map() };
    word.count += count;
    word.spellings.set(String(cell), (word.spellings.get(String(cell)) ?? 0) + count);
    words.set(key, word);
  }
  return [...words]
    .map(([key, { count, spellings }]) => {
      const [best] = [...spellings].sort(([a, ofA], [b, ofB]) => ofB - ofA || Number(b === key) - Number(a === key));
      return { word: best?.[0] ?? key, count };
    })
    .sort((a, b) => b.count - a.count);
}

/** Gives a cell the spelling that it has in `words`, the first of them where several differ only in spelling. */
export function spellerOf(words: readonly string[]) {
  const byKey = new Map(words.toReversed().map((word) => [wordKey(word), word]));
  return (cell: Cell) => byKey.get(wordKey(cell));
}
