import type { FieldName } from "@overrule/language";
import { amountIn } from "../kind/amounts.ts";
import type { Scalar } from "../names.ts";

/** `#1`: stands for an id, within one trace. */
export const isToken = (value: unknown): value is string => typeof value === "string" && /^#\d{1,4}$/.test(value);

/** `~1`: a placeholder for a value that is never stored. In an action, it shows whether a person changed that value. */
export const isWithheld = (value: unknown): value is string =>
  typeof value === "string" && value[0] === "~" && /^~\d{0,4}$/.test(value);

/**
 * A placeholder for a string that is not among its field's choices. With a hash appended, it may become a choice later.
 */
export const OTHER = "?";
export const isPlaceholder = (value: unknown) => typeof value === "string" && /^\?(?:[\w-]{4})?$/.test(value);

/** The longest string that can be one of a closed set. Anything longer, or with over five words, is free text. */
export const MAX_CHOICE_LENGTH = 48;
const TOO_MANY_WORDS = /^(?:[^ ]* ){5}/;

/** Five digits in a row, a UUID or hash, an e-mail address or URL, or a code such as "NO6JO3" or "V-973". */
const ID_SHAPE =
  /^(?=\S+$)(?:.*(?:\d{5}|@|:\/\/|[\da-f]{8}-[\da-f]{4})|#\d|[A-Z]+[-_]?\d{3,}$|(?=.*\d.*[A-Z])[A-Z\d]{6,}$|(?=(?:.*\d){2})[A-Za-z\d_-]{0,12}[A-Za-z\d]{16,}$)/;
const MAX_ID_LENGTH = 256;
export const looksLikeId = (text: string) => text.length <= MAX_ID_LENGTH && /[\d@:]/.test(text) && ID_SHAPE.test(text);

/** Letters and digits that read as words or as a version: "inProgress", "windows11", "30days". */
const WORDLIKE = /^(?:[a-z]+|[A-Z][a-z]+)(?:[A-Z][a-z]+)*\d{0,4}$|^\d{1,4}[a-z]+$/;

/** A generated id with few digits or none, with or without a prefix: "cus_NffrFeUfNVHib", "ba_a6a94c2efeb1". */
function isGeneratedId(text: string) {
  if (text.length < 8) return false;
  const [, prefix, body] = /^(?:([A-Za-z]{1,10})[_-])?([A-Za-z\d]{8,64})$/.exec(text) ?? [];
  if (!body) return false;
  if (/^[\da-f]+$/.test(body) || /\d[A-Za-z]+\d+[A-Za-z]|[A-Za-z]\d+[A-Za-z]+\d/.test(body)) return true;
  if (!prefix || prefix !== prefix.toLowerCase()) return false;
  return body.length >= 10 && (!WORDLIKE.test(body) || /(?:[A-Z][a-z](?![a-z]).*){3}/.test(body));
}

/** Whether an object's key is data, such as an id, a date or an address, and not the name of a field. */
export const isDataKey = (key: string) => key.length > 64 || /^\d+$|\d{3}|@|\d[-/.:]\d/.test(key) || looksLikeId(key);

const NUMERIC_DAY = /^(\d{4})[-/](\d\d)[-/](\d\d)(?:$|[T ]\d\d:)/;
const SURE_ISO_DAY = /^[1-9]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])(?:$|[T ]\d\d:)/;
const WORDED_DAY =
  /^(?:\p{L}+,? )?(?:(\d\d?)[ -](\p{L}{3})\p{L}*\.?|(\p{L}{3})\p{L}*\.? (\d\d?)),?[ -](\d{4})(?:$|,? (?:at )?\d\d?:)/u;
/** With points, the day always comes first. */
const DOTTED_DAY = /^(\d\d?)\.(\d\d?)\.(\d{4})(?:$|,? \d\d?:)/;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/** The day in "2026-06-01T09:00:00Z", "2026/06/01", "01.06.2026", "June 1, 2026" or "Mon, 01 Jun 2026 09:00". */
function dayIn(text: string) {
  if (!/\d{4}(?:[-/, ]|$)/.test(text)) return undefined;
  // Most dates are ISO already, and these days exist in every month.
  if (SURE_ISO_DAY.test(text)) return text.slice(0, 10);
  let parts = (NUMERIC_DAY.exec(text)?.slice(1) ?? DOTTED_DAY.exec(text)?.slice(1).reverse())?.map(Number);
  if (!parts) {
    const [, dayFirst, monthSecond, monthFirst, daySecond, year] = WORDED_DAY.exec(text) ?? [];
    if (!year) return undefined;
    const month = MONTHS.indexOf(`${monthSecond ?? monthFirst}`.toLowerCase()) + 1;
    parts = [Number(year), month, Number(dayFirst ?? daySecond)];
  }
  const [year = 0, month = 0, day = 0] = parts;
  const date = new Date(Date.UTC(year, month - 1, day));
  return year >= 1000 && date.getUTCMonth() === month - 1 ? date.toISOString().slice(0, 10) : undefined;
}

/** 20260601, or seconds or milliseconds since 1970, from 2001 to 2096. */
function dayOfNumber(value: number) {
  if (value >= 19e6 && value < 21e6) return dayIn(String(value).replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3"));
  const ms = value < 1e11 ? value * 1000 : value;
  return ms >= 1e12 && ms < 4e12 ? new Date(ms).toISOString().slice(0, 10) : undefined;
}

/** A value in its storable form. For an `id`, only equality with other ids is stored. For `withheld`, nothing is. */
export type FieldValue =
  { type: "boolean" | "number" | "date" | "choice"; value: Scalar } | { type: "id" | "withheld"; value?: never };

const ID: FieldValue = { type: "id" };
const WITHHELD: FieldValue = { type: "withheld" };

/** Matches a date with an ambiguous day and month, a masked card, a pair of coordinates, or a postcode. */
const PERSONAL_SHAPE =
  /^\d\d?[/.-]\d\d?[/.-]\d{4}$|[*•xX]{3} ?\d{3}|^-?\d+\.\d\d+, ?-?\d+\.\d\d+$|^[A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d]$|^\d{5} \p{Lu}\p{Ll}/u;

function readNumber(name: FieldName, value: number): FieldValue {
  if (name.isCode) return value >= 1e6 ? ID : { type: "choice", value: String(value) };
  const day = name.isMoment && dayOfNumber(value);
  if (day) return { type: "date", value: day };
  // An integer this long may be a phone, card or account number.
  const isLong = Number.isInteger(value) && Math.abs(value) >= (name.isMeasure ? 1e13 : 1e7);
  return isLong ? ID : { type: "number", value };
}

/** Where "1.200" has a currency whose amounts are written so, its point separates thousands. */
function numberIn(text: string) {
  const { point, comma, unit } = amountIn(text) ?? {};
  const isGrouped =
    comma !== undefined && !!unit && !/[$£%]|USD|GBP|BHD|JOD|KWD|OMR|TND/.test(unit) && /\.\d{3}/.test(text);
  return isGrouped ? comma : (point ?? comma);
}

/** Most text is one word. This one is too short for a generated id, and is no boolean. */
const SHORT_WORD = /^(?!true$|false$)[a-z]{1,7}$/i;

function readText(name: FieldName, text: string): FieldValue {
  if (SHORT_WORD.test(text)) return name.isProse ? WITHHELD : { type: "choice", value: text };
  if (/\d/.test(text)) {
    const isLikePhone = /^\+\d[\d ().-]{7,}$|^\(?\d{2,4}\)?(?:[ -]\d{2,6}){2,}$/.test(text) && !NUMERIC_DAY.test(text);
    if (isLikePhone && !(name.isMeasure && numberIn(text) !== undefined)) return ID;
    if (name.isCode && /^\d{1,6}$/.test(text)) return { type: "choice", value: text };
    if (/^0\d+$/.test(text)) return ID;
    const day = dayIn(text);
    if (day) return { type: "date", value: day };
    if (PERSONAL_SHAPE.test(text)) return WITHHELD;
    const number = /^[A-Z]{3}\d+$/.test(text) ? undefined : numberIn(text);
    if (number !== undefined) return readNumber(name, number);
  } else if (/^(?:true|false)$/i.test(text)) return { type: "boolean", value: text.length === 4 };
  if (looksLikeId(text) || isGeneratedId(text)) return ID;
  const isShort = text.length <= MAX_CHOICE_LENGTH && !/[\p{C}]/u.test(text) && !TOO_MANY_WORDS.test(text);
  return isShort && !name.isProse && !/^[?~#]/.test(text) ? { type: "choice", value: text } : WITHHELD;
}

/**
 * Classifies a value in a tool's arguments or result, by its field's name and its own shape. Undefined if it is empty.
 */
export function readFieldValue(name: FieldName, given: unknown): FieldValue | undefined {
  if (given === undefined || given === null) return undefined;
  if (typeof given === "boolean") {
    // `has_email` gives nothing away, and `has_diabetes` does. `requires_prescription` is about a product.
    const isRevealing = name.personal === "health information" && !name.stem.includes("prescription");
    return isRevealing ? WITHHELD : { type: "boolean", value: given };
  }
  const value = typeof given === "string" ? given.trim() : given;
  if (typeof value === "string" ? value === "" : !Number.isFinite(value)) return undefined;
  if (isWithheld(value)) return WITHHELD;
  // `unread_emails` is a count, and `last_email` a date.
  if (
    name.personal === "a contact detail" &&
    (typeof value === "string" ? NUMERIC_DAY.test(value) : Math.abs(value as number) < 1000)
  )
    return readFieldValue({ ...name, personal: undefined }, value);
  if (name.personal === "a contact detail" || name.personal === "an account or identity number") return ID;
  if (name.personal) return WITHHELD;
  if (name.isId) return String(value).length > MAX_ID_LENGTH ? WITHHELD : ID;
  return typeof value === "string" ? readText(name, value) : readNumber(name, value as number);
}
