import type { Cell } from "../file/sheet.ts";
import type { Entry } from "../file/table.ts";

/** Normalizes a word, so that "Changed mind", "changed_mind" and "changed mind." are equal. */
export const wordKey = (cell: Cell) =>
  String(cell)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=\p{L})[-_](?=\p{L})|\s+/gu, " ")
    .replace(/(?<=\p{L})\.$/u, "");

/** Yes and no, and a spreadsheet's TRUE and FALSE, in the languages that exports are commonly in. */
const YES =
  "yes y true t ja wahr waar sant oui vrai sí si sì verdadero vero sim verdadeiro tak prawda ano kyllä evet да истина はい 是 예 ✓ ✔ ✅ ☑";
const NO =
  "no n false f nein falsch nee onwaar nej nei falskt non faux falso não nao nie fałsz ne ei hayır нет ложь いいえ 否 아니요 ✗ ✘ ❌ ☐";
const TRUTHS = new Map([
  ...YES.split(" ").map((word) => [word, true] as const),
  ...NO.split(" ").map((word) => [word, false] as const),
]);

export const truthIn = (cell: Cell) => TRUTHS.get(wordKey(cell).replace("\ufe0f", ""));

/** Like `truthIn`, for a column known to be boolean, so it also accepts 1 and 0. */
export const answerIn = (cell: Cell) => truthIn(cell) ?? (/^[01]$/.test(String(cell)) ? Number(cell) === 1 : undefined);

/**
 * Whether yes and no both occur and make up most of the cells. This excludes "F" beside "M", and
 * "NO" among countries.
 */
export function areMostlyBooleans(entries: readonly Entry[]) {
  const truths = new Set(entries.map(({ cell }) => truthIn(cell)));
  const lead = entries.reduce((sum, { cell, count }) => sum + (answerIn(cell) === undefined ? -count : count), 0);
  return truths.has(true) && truths.has(false) && lead > 0;
}

/** What SQL Server, .NET, Access, SAP and Excel write for an empty date. */
const NO_DATE =
  /^(?:0000-00-00|00[./]00[./]0000|(?:0001|1753|1900)[-/]01[-/]01|0?[01][-./]0?[01][-./](?:0001|1753|1900)|1899-12-3[01]|(?:12\/30|30[./]12)[./]1899)(?:[ T](?:0?0:00(?::00(?:\.0+)?)?Z?|12:00(?::00)? AM))?$/;

export const isNoDate = (cell: Cell) => typeof cell === "string" && NO_DATE.test(cell);

const BLANK =
  /^(#?n\/?a|n\.a\.|nan|nat|null|\(null\)|<na>|\\n|[-–—?]|--|#nv|#n\/[bd]|#н\/д|k\. ?a\.|tbd|\(?(blank|empty|not set)\)?|unknown|not (known|applicable|available)|don['’]t know|unbekannt|inconnu|desconocido|desconhecido|sconosciuto|onbekend|不明)$/i;

/** How people and exports write "no value". Among choices these may be values: NA is also North America. */
export const isBlank = (cell: Cell) => typeof cell === "string" && (BLANK.test(cell) || isNoDate(cell) || isNone(cell));

/** How Python writes "no value". Among words it is a word. */
export const isNone = (cell: Cell) => cell === "None";

const DITTO = /^(?:[-–—]? ?["“”„″〃] ?[-–—]?|ditto|同上)$/i;

/** Whether a cell says "as above". In a column of units, `"` is an inch. */
export const isDitto = (cell: Cell, heading: string) =>
  typeof cell === "string" && DITTO.test(cell) && !/\b(?:units?|uom)\b/i.test(heading);

/** How databases and data frames write "no value". Unlike "NA" or "unknown", it is never a choice of its own. */
export const isNull = (cell: Cell) =>
  /^(#?n\/a|null|\\n|<na>|\((?:blank|null)\))$/i.test(String(cell)) || /^(NaN|nan)$/.test(String(cell));

/** The cells of a column of decisions that say there is none. Beside "+", a "-" is a decision. */
export function nonDecisions(entries: readonly Entry[], declared: readonly string[] = []) {
  const isMark = entries.some(({ cell }) => cell === "+") ? /^\?$/ : /^([-–—?]|--)$/;
  return new Set(
    entries.filter(({ cell }) => (isNull(cell) || isMark.test(String(cell))) && !declared.includes(String(cell))),
  );
}

/** #DIV/0! and its like in any language, LibreOffice's Err:502, and the #### of a column that is too narrow. */
export const isSpreadsheetError = (cell: Cell) =>
  typeof cell === "string" && /^(#[¡¿]?\p{Lu}[\p{Lu}/0_.]+[!?]|#ERROR\S*|#{3,}|(Err|Fehler) ?:5\d\d)$/u.test(cell);

/** As `wordKey`, but in a column of mostly yes and no, "Y", "TRUE" and "yes" are one word. */
export function keyFor(entries: readonly Entry[]) {
  return areMostlyBooleans(entries) ? (cell: Cell) => String(answerIn(cell) ?? wordKey(cell)) : wordKey;
}

/** The different words among the entries, commonest first, each in its commonest spelling. */
export function wordsOf(entries: readonly Entry[]) {
  const words = new Map<string, { count: number; spellings: Map<string, number> }>();
  const keyOf = keyFor(entries);
  for (const { cell, count } of entries) {
    const key = keyOf(cell);
    const word = words.get(key) ?? { count: 0, spellings: new Map() };
    word.count += count;
    word.spellings.set(String(cell), (word.spellings.get(String(cell)) ?? 0) + count);
    words.set(key, word);
  }
  return [...words]
    .map(([key, { count, spellings }]) => {
      const [best] = [...spellings].sort(
        ([a, ofA], [b, ofB]) => ofB - ofA || Number(b === wordKey(b)) - Number(a === wordKey(a)),
      );
      return { word: best?.[0] ?? key, count };
    })
    .sort((a, b) => b.count - a.count);
}

/** Gives a cell the spelling that it has in `words`, the first of them where several differ only in spelling. */
export function spellerOf(words: readonly string[], keyOf = wordKey) {
  const byKey = new Map(words.toReversed().map((word) => [keyOf(word), word]));
  return (cell: Cell) => byKey.get(keyOf(cell));
}
