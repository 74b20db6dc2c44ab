import { anyOf, precededBy } from "./nearby.ts";
import { HIDDEN, spansOf } from "./spans.ts";

const DAY = String.raw`\d\d?(?:st|nd|rd|th|er|[.º])?`;
const ENGLISH_MONTH = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?`;
const YEAR = String.raw`(?:(?:19|20)\d\d|'?\d\d)`;
const FULL_DATE = anyOf(String.raw`
  \d{1,4}\s?[-./_\s]\s?\d\d?\s?[-./_\s]\s?\d{1,4}
  ${DAY}[-\s/]?(?:(?:of|de)\s)?(?:\p{L}{3,12}\.?,?[-\s/](?:del?\s)?(?:19|20)\d\d|${ENGLISH_MONTH},?[-\s/]?${YEAR})
  ${ENGLISH_MONTH}\s(?:the\s)?${DAY},?\s${YEAR}
  \d{4}年\d\d?月\d\d?日
`);
const DATE = `(?:${FULL_DATE}|${anyOf(String.raw`
  ${DAY}\s(?:of\s)?${ENGLISH_MONTH} ${ENGLISH_MONTH}\s(?:of\s)?(?:(?:19|20)\d\d|${DAY}) \d\d?[./]\d{2,4} \d{8} \d{6} (?:19|20)\d\d '\d\d
`)})(?![a-z\\d])`;

const BIRTH = anyOf(String.raw`
  born d\.?o\.?b\.? d/o/b yob (?:date|year)\sof\sbirth birth[-\s_]?(?:date|day|year) date_of_birth b-?day geb\. geboren geburts(?:datum|tag)
  geboortedatum née? naissance naci(?:d[oa]|ó|miento) nasc(?:id[oa]|eu|imento) nat[oa](?=\sil) nascita född født urodzon[ya]
  urodzenia рождения родил(?:ся|ась) 生年月日 出生日期
`);
const FILLER = anyOf(String.raw`
  is was on in the of file as it's its given listed should be reads says shows to changed corrected wrong mismatch doesn't does not match differs entered id am le el il em op den ist est es
  (?:in|at|in|à|a|en)\s\p{L}{3,20}(?=,?\s(?:on|in|am|le|el|il)\s)
`);
const CALLED_BIRTH_DATE = new RegExp(
  String.raw`(?<![a-z])${BIRTH}(?:[\s:=?,.("'-]{1,4}${FILLER}(?![a-z])){0,4}[\s:=?,.("'#-]{0,4}(${DATE}(?:,? (?:not|or|vs\.?|to) ${FULL_DATE})?)`,
  "giu",
);
const BEFORE_LABEL = new RegExp(
  String.raw`(?<![\p{L}\d])${FULL_DATE}(?= ?\(${BIRTH}\)| (?:is|as) (?:his|her|their|my|the) ${BIRTH}| geboren|生まれ)`,
  "giu",
);
/** "[name] (14/03/1961)", "b. 1961" */
const BESIDE_PERSON = new RegExp(String.raw`(?:${HIDDEN}(?:,? | ?\()|(?<![\p{L}.])b\. ?(?=\d))(${DATE})`, "giu");
const ANY_DATE = new RegExp(String.raw`(?<![\p{L}\d]|\d[-./])${FULL_DATE}(?![a-z\d])`, "giu");
/** "DOB does not match: 03/14/1961". The sentence is about a birth date, and nothing since has named another date. */
const isUnderDiscussion = precededBy(
  String.raw`${BIRTH}(?!\p{L})(?:(?!\b(?:since|until|order|bought|purchas|paid|join|expir|issued|deliver|sign|open|start|began|effective|promo))[^;\n]){0,80}`,
);
/** Before 2010, which the dates of orders and claims seldom are. */
const LONG_AGO = /(?<!\d)(?:19\d\d|200\d)(?!\d)|^\d\d?[-./]\w{1,3}[-./][4-9]\d$/;
const MAY_HOLD = new RegExp(BIRTH, "iu");

/** Dates that the text calls a birth date, and dates of the last century that directly follow a person. */
export function findBirthDates(text: string) {
  const beside = spansOf(
    text,
    BESIDE_PERSON,
    "birthdate",
    (date, start) =>
      /(?<!\d)19\d\d(?!\d)/.test(date) && (date.length > 7 || text.slice(Math.max(0, start - 3), start).includes("b.")),
  );
  if (!MAY_HOLD.test(text) && !text.includes("生まれ")) return beside;
  const discussed = spansOf(
    text,
    ANY_DATE,
    "birthdate",
    (date, start) => LONG_AGO.test(date) && isUnderDiscussion(text, start),
  );
  return [
    ...beside,
    ...discussed,
    ...spansOf(text, CALLED_BIRTH_DATE, "birthdate"),
    ...spansOf(text, BEFORE_LABEL, "birthdate"),
  ];
}
