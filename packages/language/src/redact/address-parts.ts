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

export const US_STATE = anyOf(`
  AL AK AZ AR CA CO CT DE DC FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ NM NY NC ND OH OK OR PA PR RI SC
  SD TN TX UT VT VA WA WV WI WY
`);
const BRITISH_AREA = anyOf(`
  A[BL] B[ABDHLNRST]? C[ABFHMORTVW] D[ADEGHLNTY] E[CHNX]? F[KY] G[LUY]? H[ADGPRSUX] I[GMPV] JE K[ATWY] L[ADELNSU]? M[EKL]?
  N[EGNPRW]? O[LX] P[AEHLOR] R[GHM] S[AEGKLMNOPRSTWY]? T[ADFNQRSW] UB W[ACDFNRSV]? YO ZE
`);
/** British and Canadian postcodes that can be nothing else, unlike "B2 3RD" and "S9 2TB". Letter case matters. */
export const PLAIN_POSTCODE = String.raw`(?:${BRITISH_AREA}\d[A-Z\d]? \d(?!ST|ND|RD|TH|[GT]B|X[LS]|HR|LB|FT|P[TK])[ABD-HJLNP-UW-Z]{2}|[ABCEGHJ-NPRSTVXY]\d[A-Z] \d[A-Z]\d)`;

export const isProper = (word: Word) => word.isCapitalized || !isEnglish(word.entry);
export const isUnknown = ({ entry, key }: Word) => key.length > 2 && !isEnglish(entry) && !entry.is("organization");
