import { type Field, nameWordsOf, unitOf } from "@overrule/core";

/** The properties that decide which other facts this one may be paired with. */
export const profileOf = (field: Field) => ({
  unit: unitOf(field),
  currency: field.currency,
  words: new Set(nameWordsOf(field).match(/\p{L}{3,}/gu)),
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
