import { isPossiblePhoneNumber, isValidPhoneNumber } from "libphonenumber-js/min";
import { withoutFigures } from "./figures.ts";
import { anyOf, before, digitsOf, ENDS, isReference, LINK, STARTS } from "./nearby.ts";
import { type Span, spansOf } from "./spans.ts";

const EXTENSION = String.raw`(?: ?(?:x|ext\.? ?)\d{1,6})?`;
const GROUPS = String.raw`\d{1,15}(?:(?:[ .-]| - | ?\(\d{1,4}\)[ -]?)\d{1,12}){0,8}`;

const INTERNATIONAL = new RegExp(String.raw`(?<![\d+])(?:\(\+\d{1,3}\) ?|\+ ?)${GROUPS}${EXTENSION}`, "g");
const NORTH_AMERICAN = new RegExp(
  String.raw`${STARTS}(?:(?:(?:00)?1[ .-]?)?\(\d{3}\)[ -]?\d{3}[ .-]?|(?:(?:00)?1[ .-])?[2-9]\d\d(?:[.-]\d{3}[.-]| \d{3}-)|(?<!\d )(?:1 )?[2-9]\d\d \d{3} (?!\d{4} \d))\d{4}${EXTENSION}${ENDS}`,
  "gu",
);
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
    (?:${CALLING}|${LINE})(?:\s[\p{L}']+){0,4}\s(?:at|on|to|from|via):?\s
  `)}$`,
  "iu",
);
const PHONE_AFTER = new RegExp(String.raw`^[ (-]{1,2}(?:${LINE}|${PLACE})(?![a-z]| [a-z]|:)`, "i");

export function findPhones(text: string): Span[] {
  if (!/\d(?:\D{0,3}\d){6}/.test(text)) return [];
  const view = withoutFigures(text);
  const northAmerican = spansOf(
    view,
    NORTH_AMERICAN,
    "phone",
    (value, start, end) => value.includes(")") || !isReference(text, start, end),
  );
  const starts = new Set(northAmerican.map(({ start }) => start));
  const national = spansOf(
    view,
    NATIONAL,
    "phone",
    (_, start, end) => !starts.has(start) && isNational(text, start, end),
  );
  return [
    ...spansOf(view, INTERNATIONAL, "phone").flatMap((span) => dialled(text, span)),
    ...northAmerican,
    ...national,
  ];
}

/** As much of the digits after a plus sign as is a number in that country's plan, if any is. */
function dialled(text: string, span: Span): Span[] {
  const whole = text.slice(span.start, span.end);
  // A plan changes sooner than the library does, so a number of the usual length need not be in it.
  const isUsual = (value: string) => /^[1-9]\d{9,14}$/.test(digitsOf(value));
  if (digitsOf(whole).length < 8 || /^\+ ?\d{1,3}(?:[ .]\d{3})*[ .]?000$/.test(whole)) return [];
  if (!whole.includes(" ") && isUsual(whole)) return [span];
  const prefixes = [...whole.matchAll(/\d(?= |$)/g)]
    .map(({ index }) => whole.slice(0, index + 1))
    .filter((prefix) => digitsOf(prefix).length >= 8);
  const plain = (prefix: string) => prefix.replace(/^\(/, "");
  const number =
    prefixes.findLast((prefix) => isValidPhoneNumber(plain(prefix))) ??
    prefixes.findLast((prefix) => isUsual(prefix) || isPossiblePhoneNumber(plain(prefix)));
  return number ? [{ ...span, end: span.start + number.length }] : [];
}

/** Nearly any digits are a phone number in some country, so their grouping and the words around them decide. */
function isNational(text: string, start: number, end: number) {
  const value = text.slice(start, end).replace(/ ?(?:x|ext).*/, "");
  const { length } = digitsOf(value);
  if (length < 7 || isRoundOrRange(value) || isReference(text, start, end)) return false;
  const isCalledPhone = CALLED_PHONE.test(before(text, start)) || PHONE_AFTER.test(text.slice(end, end + 16));
  // Past 15 digits it is two numbers, or something else.
  if (isCalledPhone) return length <= 15 || /^\d{1,4} /.test(value) || (value.includes(" ") && length <= 30);
  if (length > 15) return false;
  if (/^00[1-9]/.test(value)) return length >= 11 && /\D/.test(value) && isPossiblePhoneNumber(`+${value.slice(2)}`);
  if (/^\((?!19\d\d|20\d\d)\d{2,5}\)[ -]?\d{2,5}[ .-]?\d\d/.test(value)) return length >= 8;
  const hasTrunkPrefix = /^0[1-9]\d{0,3}(?:(?: ?[/-] ?|[ .])\d{2,8}){1,4}$|^0[467]\d{8,9}$/.test(value);
  return hasTrunkPrefix && length >= 9 && length <= 12;
}

/** 1 250 000, 2500000, 2019-2023, 500-1000, 0900-1730 and 20240315. */
function isRoundOrRange(value: string) {
  if (/^[1-9]\d{0,2}(?:[ .]\d{3})?[ .]000$|^[1-9]\d{1,3}0000?$|^20[12]\d[01]\d[0-3]\d$/.test(value)) return true;
  const [, from = "", to = ""] = /^(\d{3,6}) ?- ?(\d{3,6})$/.exec(value) ?? [];
  const both = (pattern: RegExp) => pattern.test(from) && pattern.test(to);
  return Number(from) < Number(to) && (both(/[05]0$|^[012]\d[03]0$/) || both(/^(?:19|20)\d\d$/));
}
