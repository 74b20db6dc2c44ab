import { isPossiblePhoneNumber, isValidPhoneNumber } from "libphonenumber-js/min";
import { withoutFigures } from "./figures.ts";
import { anyOf, digitsOf, ENDS, isReference, LINK, leadOf, STARTS } from "./nearby.ts";
import { type Span, spansOf } from "./spans.ts";

const EXTENSION = String.raw`(?: ?(?:x|ext\.? ?)\d{1,6})?`;
const GROUPS = String.raw`\d{1,15}(?:(?:[ .-]| - | ?\(\d{1,4}\)[ -]?)\d{1,12}){0,8}`;

const INTERNATIONAL = new RegExp(String.raw`(?:\(\+\d{1,3}\) ?|\+ ?)(?:\d\d \d{2,4} ?/ ?)?${GROUPS}${EXTENSION}`, "g");
const AREA_AND_EXCHANGE = [
  String.raw`(?:${STARTS}(?:00)?1[ .-]?)?\(\d{3}\)[ -]?\d{3}[ .-]?`,
  String.raw`${STARTS}(?:(?:00)?1[ .-])?[1-9]\d\d(?:[.-]\d{3}[.-]|[ /]\d{3}-)`,
  String.raw`${STARTS}(?<!\d )(?:1 )?[2-9]\d\d \d{3} (?!\d{4} \d)`,
];
const NORTH_AMERICAN = new RegExp(String.raw`(?:${AREA_AND_EXCHANGE.join("|")})\d{4}${EXTENSION}${ENDS}`, "gu");
const NATIONAL = new RegExp(
  String.raw`${STARTS}(?<![\d)] |\+)(?:\(\d{1,5}\)[ -]?|0\d{1,4} ?/ ?)?${GROUPS}${EXTENSION}${ENDS}`,
  "gu",
);

const LINE = anyOf(String.raw`
  (?:tele|cell)?phones? tel\.? ph\.? mobiles? mob\.? cell fax landline hotline whatsapp callback
  t[eé]l[eé](?:fon|fono|fone|phone) handy m[oó]vil celular
`);
const PLACE = anyOf("office desk home work");
const CALLING = anyOf(`
  call(?:s|ed|ing)? r[ai]ng dial(?:l?ed)? text(?:s|ed)? sms messag(?:e|es|ed) reach(?:ed|able)? contact(?:ed)?
  answer(?:s|ed|ing)? voicemail phoned whatsapp
`);
const CALLED_PHONE = new RegExp(
  String.raw`\b${anyOf(String.raw`
    ${LINE}(?:_number)?${LINK}
    ${PLACE}:\s*
    (?:my|his|her|their|your|new|old|customer's|registered|${PLACE})\snumber${LINK}
    (?:on|to|at)\s(?:my|his|her|their)\s(?:\w+\s)?
    (?:${CALLING}|${LINE})(?:\s(?:me|us|him|her|them|back|number|is)){0,2}:?\s
    (?:${CALLING}|${LINE})(?:\s(?!limit|total|amount|balance|price)[\p{L}']+){0,4}\s(?:at|on|to|from|via):?\s
  `)}$`,
  "iu",
);
const PHONE_AFTER = new RegExp(`^[ (-]{1,2}(?:${LINE}|${PLACE})(?![a-z]| [a-z]|:)`, "i");

export function findPhones(text: string): Span[] {
  if (!/\d(?:\D{0,3}\d){6}/.test(text)) return [];
  const view = withoutFigures(text);
  const spans: Span[] = [];
  const starts = new Set<number>();
  const add = (found: Span[]) => {
    for (const span of found) starts.add(span.start);
    spans.push(...found);
  };
  const unclaimed = (source: string, pattern: RegExp) =>
    spansOf(source, pattern, "phone", (_, start) => !starts.has(start));

  // The second pass, on the original text, catches a last group that was masked as a count: "+33 1
  // 84 17 61 18 hours 9-5".
  for (const source of new Set([view, text]))
    add(unclaimed(source, INTERNATIONAL).flatMap((span) => dialled(text, span)));
  add(unclaimed(view, NORTH_AMERICAN).filter((span) => isNorthAmerican(text, span)));
  add(unclaimed(view, NATIONAL).filter((span) => isNational(text, span)));
  return [...spans, ...listedWith(view, spans)];
}

const LISTED = String.raw`(?:\(\d{1,5}\) ?)?\d(?:[ .-]?\d){4,14}`;
const JOINT = String.raw`(?: \(?(?:${LINE}|${PLACE})\)?)?(?:\s?[,;/|&]\s{0,2}(?:(?:and|or) )?| (?:and|or|oder|und|ou|et|o|y) |\s{1,2})(?:(?:${LINE}|${PLACE}|alt):? )?`;
const NEXT_IN_LIST = new RegExp(`${JOINT}(${LISTED})${ENDS}`, "iuy");
const PREVIOUS_IN_LIST = new RegExp(`(?<=${STARTS}(${LISTED})(${JOINT}))`, "iuy");

/** A bare "4155550134" could be anything, but beside a phone number it is another one. */
function listedWith(view: string, phones: readonly Span[]) {
  const found: Span[] = [];
  const taken = new Set(phones.flatMap(({ start, end }) => [start, -end]));
  const take = (start: number, end: number, fewestDigits: number) => {
    const value = view.slice(start, end);
    if (taken.has(start) || taken.has(-end) || digitsOf(value).length < fewestDigits) return false;
    if (isFigure(value) || isReference(view, start, end)) return false;
    taken.add(start).add(-end);
    found.push({ start, end, label: "phone" });
    return true;
  };
  for (const phone of phones) {
    for (let { end } = phone; ; end = NEXT_IN_LIST.lastIndex) {
      NEXT_IN_LIST.lastIndex = end;
      const [, number] = NEXT_IN_LIST.exec(view) ?? [];
      if (!number || !take(NEXT_IN_LIST.lastIndex - number.length, NEXT_IN_LIST.lastIndex, 7)) break;
    }
    for (let { start } = phone; ; ) {
      PREVIOUS_IN_LIST.lastIndex = start;
      const [, number, joint = ""] = PREVIOUS_IN_LIST.exec(view) ?? [];
      if (!number) break;
      start -= joint.length + number.length;
      if (!take(start, start + number.length, 8)) break;
    }
  }
  return found;
}

function isNorthAmerican(text: string, { start, end }: Span) {
  const value = text.slice(start, end);
  const isRoundFigures = /^\d[05]0\D\d[05]0\D\d\d[05]0$/.test(value);
  return value.includes(")") || !(isRoundFigures || isReference(text, start, end));
}

/**
 * Trims a match that starts with "+" to the longest prefix that is a number in that country's
 * numbering plan, if any.
 */
function dialled(text: string, span: Span): Span[] {
  const whole = text.slice(span.start, span.end);
  // Numbering plans change faster than the library, so a number of the usual length is accepted
  // regardless.
  const isUsual = (value: string) => /^\d{10,15}$/.test(digitsOf(value));
  if (digitsOf(whole).length < 8 || /^\+ ?(?:\d+\.\d\d|\d{1,4}[ .]?000[ .]?000)$/.test(whole)) return [];
  if (!whole.includes(" ") && isUsual(whole)) return [span];
  const prefixes = [...whole.matchAll(/\d(?= |$)/g)]
    .map(({ index }) => whole.slice(0, index + 1))
    .filter((prefix) => /^\d{8,17}$/.test(digitsOf(prefix)));
  const plain = (prefix: string) => prefix.replace(/^\(/, "");
  const possible = prefixes.filter(
    (prefix) => isUsual(prefix) || (/^\D+[1-9]/.test(prefix) && isPossiblePhoneNumber(plain(prefix))),
  );
  // The full check is slow, and only needed to choose between ends.
  const valid = possible.length > 1 ? possible.findLast((prefix) => isValidPhoneNumber(plain(prefix))) : undefined;
  const number = valid ?? possible.at(-1);
  return number ? [{ ...span, end: span.start + number.length }] : [];
}

/** Nearly any digits are a phone number in some country, so their grouping and the words around them decide. */
function isNational(text: string, { start, end }: Span) {
  const value = text.slice(start, end).replace(/ ?(?:x|ext).*/, "");
  const { length } = digitsOf(value);
  if (length < 7 || isFigure(value) || isReference(text, start, end)) return false;
  const isCalledPhone = CALLED_PHONE.test(leadOf(text, start, end)) || PHONE_AFTER.test(text.slice(end, end + 16));
  // No number has over 15 digits, but two numbers may be separated by only a space.
  if (isCalledPhone) return length <= (value.includes(" ") ? 30 : 15);
  if (length > 15) return false;
  if (/^00[1-9]/.test(value)) return length >= 11 && /\D/.test(value) && isPossiblePhoneNumber(`+${value.slice(2)}`);
  if (/^(?:\d ?)?\((?!19\d\d|20\d\d)\d{2,5}\)[ -]?\d{2,5}[ .-]?\d\d/.test(value)) return length >= 8;
  const hasTrunkPrefix = /^0[1-9]\d{0,3}(?:(?: ?[/-] ?|[ .])\d{2,8}){1,4}$|^(?:06|07\d)\d{8}$/.test(value);
  return hasTrunkPrefix && length >= 9 && length <= 12;
}

/** 1 250 000, 2500000, 2019-2023, 500-1000, 0900-1730, 20240315 and 15 03 2024. */
function isFigure(value: string) {
  if (/^[1-9]\d{0,2}(?:[ .]\d{3})?[ .]000$|^[1-9]\d{1,3}0000?$|^20[12]\d[01]\d[0-3]\d$/.test(value)) return true;
  if (/^[0-3]\d [0-3]\d 20\d\d$/.test(value)) return true;
  const [, from = "", to = ""] = /^(\d{3,6}) ?- ?(\d{3,6})$/.exec(value) ?? [];
  const both = (pattern: RegExp) => pattern.test(from) && pattern.test(to);
  return Number(from) < Number(to) && (both(/[05]0$|^[012]\d[03]0$/) || both(/^(?:19|20)\d\d$/));
}
