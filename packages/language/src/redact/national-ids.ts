import isIdentityCard from "validator/lib/isIdentityCard.js";
import { withoutFigures } from "./figures.ts";
import { anyOf, before, digitsOf, ENDS, isReference, LINK, STARTS } from "./nearby.ts";
import { spansOf } from "./spans.ts";

/**
 * Distinctive id formats, with the country whose checksum confirms a match if the format alone is
 * not enough.
 */
const SHAPES = [
  { shape: String.raw`\d{3}-\d\d-\d{4}|(?<!\d )\d{3} \d\d \d{4}(?! \d)` }, // US: SSN and ITIN
  { shape: String.raw`[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z] ?\d\d ?\d\d ?\d\d ?[A-D]` }, // UK: National Insurance
  { shape: String.raw`[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d{3}[A-Z]` }, // Italy: codice fiscale
  { shape: String.raw`\d{3}\.\d{3}\.\d{3}-\d\d` }, // Brazil: CPF
  { shape: String.raw`756\.\d{4}\.\d{4}\.\d\d` }, // Switzerland: AHV
  { shape: String.raw`[12] \d\d [01]\d \d[\dAB] \d{3} \d{3}(?: \d\d)?` }, // France: NIR
  { shape: String.raw`[\dXYZ]\d{7}[A-Z]`, checkedAs: "ES" },
  { shape: String.raw`\d{6}[-+A]\d{3}[\dA-Y]`, checkedAs: "FI" },
  { shape: String.raw`\d{17}[\dX]`, checkedAs: "zh-CN" },
] as const;
const SHAPED = new RegExp(`${STARTS}(?:${SHAPES.map(({ shape }) => shape).join("|")})${ENDS}`, "gu");
const CHECKS = SHAPES.map((entry) => ({ ...entry, whole: new RegExp(`^(?:${entry.shape})$`) }));

const CALLED_ID = new RegExp(
  String.raw`\b${anyOf(String.raw`
    ssn ss(?=#) social\s(?:security|insurance) national\s(?:id|identity|insurance) (?:id|identity)\scard passport
    driv(?:er'?s?|ing)\slicen[cs]e tax\s(?:id|file) taxpayer itin nino ni(?=\sn) nhs medicare tfn aadhaa?r cpf curp
    mrn medical\srecord patient(?=\s(?:id|n[ou])) dl(?=\s?#) dni nie nif bsn pesel pps personnummer steuer-?id codice\sfiscale (?:sin|tin|social)(?=\W{1,2}(?:is\b|n[ou]|(?:\d[\s-]?){9}))
  `)}(?![a-z])${LINK}((?:[A-Z]{1,5}-?|[A-Z]{2} (?=\d\d ))?\d[A-Z\d]{0,19}(?:[-./ ]\d[A-Z\d]{0,11}){0,6}(?:-[A-Z]\b)?)`,
  "gi",
);

/** The last four digits of a social security number are used as a password. */
const LAST_DIGITS = new RegExp(
  String.raw`\b(?:ssn|social(?: security)?)(?: (?:ending|ends)(?: in| with)?| last (?:4|four))?${LINK}(?:[x*]{3}-?[x*]{2}-?)?(\d{4})${ENDS}`,
  "gi",
);

/** Finds identity numbers by their format, or by the name of the document before them. */
export function findNationalIds(text: string) {
  const shaped = spansOf(text, SHAPED, "national id", (value, start, end) => {
    const fits = CHECKS.some(
      (check) => check.whole.test(value) && (!("checkedAs" in check) || isIdentityCard(value, check.checkedAs)),
    );
    return fits && !isReference(text, start, end);
  });
  const isOfSsn = (_: string, start: number) => /ssn|security|last|end/i.test(before(text, start, 32));
  const unnamed = [...shaped, ...spansOf(text, LAST_DIGITS, "national id", isOfSsn)];
  if (text.search(CALLED_ID) < 0) return unnamed;
  return [
    ...unnamed,
    ...spansOf(withoutFigures(text), CALLED_ID, "national id", (value) => digitsOf(value).length >= 6),
  ];
}
