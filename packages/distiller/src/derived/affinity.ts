import { type Field, sourcesOf } from "@overrule/core";
import { inWords } from "@overrule/language";
import { functionOf } from "./terms.ts";

const MONEY = /\b(?:amount|total|value|price|cost|sum|paid|budget|balance|fee)\b/;
const DAYS = /\bdays?\b/;

/** The words of the last part of each source's path: "price" for `sum(order.items[].price)`. */
const wordsOf = (field: Field) =>
  sourcesOf(field)
    .map(({ name, nested }) => inWords(nested ? name.slice(name.lastIndexOf(".") + 1) : name).toLowerCase())
    .join(" ");

export const looksLikeMoney = (field: Field) => field.currency !== undefined || MONEY.test(wordsOf(field));

/** What a number or a date measures, as far as its type and its name tell. */
export function unitOf(field: Field) {
  if (field.type === "date") return "date";
  if (functionOf(field) === "count") return "count";
  if (functionOf(field) === "ratio") return undefined;
  if (functionOf(field)?.endsWith("InHours")) return "hours";
  const isSpan = field.derived?.operands[0]?.type === "date";
  if (isSpan || DAYS.test(wordsOf(field))) return "days";
  return looksLikeMoney(field) ? "money" : undefined;
}

/** The properties that decide which other facts this one may be paired with. */
export const profileOf = (field: Field) => ({
  unit: unitOf(field),
  currency: field.currency,
  words: new Set(wordsOf(field).match(/\p{L}{3,}/gu)),
});
export type Profile = ReturnType<typeof profileOf>;

/** False where one could not be subtracted from the other: money from days, or euros from dollars. */
export function mayShareUnit(a: Profile, b: Profile) {
  if ((a.unit === "date") !== (b.unit === "date")) return false;
  const agree = (x?: string, y?: string) => x === undefined || y === undefined || x === y;
  return agree(a.unit, b.unit) && agree(a.currency, b.currency);
}

/** From 0 to 2: one point for a known unit in common, and one for a word that their names share. */
export function affinityOf(a: Profile, b: Profile) {
  if (!mayShareUnit(a, b)) return 0;
  let sharesWord = false;
  for (const word of a.words) sharesWord ||= b.words.has(word);
  return Number(a.unit !== undefined && a.unit === b.unit) + Number(sharesWord);
}
