import { anyOf } from "./nearby.ts";
import { hide } from "./spans.ts";

const DAY = String.raw`(?:0?[1-9]|[12]\d|3[01])`;
const MONTH = "(?:0?[1-9]|1[0-2])";
const YEAR = String.raw`(?:19|20)\d\d`;
const DATE = anyOf(
  String.raw`${YEAR}[-./]${MONTH}[-./]${DAY} ${DAY}[-./]${DAY}[-./](?:${YEAR}|\d\d) ${MONTH}[./]${YEAR}`,
);
const TIME = String.raw`\d\d?:\d\d(?::\d\d)?`;
const DECIMAL = String.raw`\d+\.\d\d?`;
const THOUSANDS = String.raw`\d{1,3}(?:,\d{3}){1,5}(?:\.\d\d?)?`;
const AMOUNT = String.raw`(?:\d{1,3}(?:[ .]\d{3}){1,5}|\d+)(?:[.,]\d\d?)?`;
const CURRENCY = anyOf(String.raw`\p{Sc} usd eur gbp chf jpy cad aud inr cny sek nok dkk pln brl idr krw kr`);
const UNIT = anyOf(`
  dollars? euros? pounds? yen rupees cents points? miles? km kg lbs? units? items? pieces? pcs times? orders?
  seconds? minutes? mins? hours? days? weeks? months? years? bytes rows percent [ap]m
`);

const orRange = (figure: string) => `${figure}(?:-${figure})?`;
const FIGURE = new RegExp(
  String.raw`(?<![\d+]|\d[-./])(?:${[
    orRange(`(?:${DATE}|${TIME}|${THOUSANDS}|${DECIMAL})`),
    `(?<=(?<![a-z])${CURRENCY} ?)${orRange(AMOUNT)}`,
    String.raw`(?!0\d)${orRange(AMOUNT)}(?= ?(?:%|(?:${CURRENCY}|${UNIT})(?![a-z\d])))`,
  ].join("|")})(?!\d|[-./]\d)`,
  "giu",
);

/** The text with its dates, times, amounts and counts hidden, so that none is read as a part of some longer number. */
export function withoutFigures(text: string) {
  return text.replace(FIGURE, hide);
}
