import { anyOf } from "./nearby.ts";
import { isEnglish, type Word } from "./words.ts";

export const ENDS = String.raw`(?![\p{L}\d])`;
/** "42", "221B", "12-14" and "3/15", but no part of an amount, a time or a code. */
export const NUMBER = String.raw`(?<![\p{L}\d\p{Sc}_]|\d[.,:/-])\d{1,6}[a-z]?(?:[-/]\d{1,4}[a-z]?)?(?![\p{L}\d%]|[.,:/-]\d)`;
export const COUNTED = anyOf(`
  times? days? weeks? months? years? hours? hrs? min(?:ute)?s? miles? km kg items? units? boxes parcels? orders? refunds?
  late dollars? euros? usd eur gbp [ap]m tage?n? jours? d[ií]as giorni veces fois mal volte
`);
const UNIT_WORD = anyOf("apt apartment appt suite ste flat unit floor fl room bldg building piso apto depto");
export const UNIT = String.raw`${UNIT_WORD}\.? ?#?(?:\d{1,5}[a-z]?|[a-z]\d{0,3})${ENDS}`;
export const POSTCODE = String.raw`(?:[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d|\d{4,5}-\d{3,4}|\d\d-\d{3}|\d{3} \d\d|\d{4,6})(?![\p{L}\d%]|[.,:/-]\d)`;

export const isProper = (word: Word) => word.isCapitalized || !isEnglish(word.entry);
export const isUnknown = ({ entry, key }: Word) => key.length > 2 && !isEnglish(entry) && !entry.is("organization");
