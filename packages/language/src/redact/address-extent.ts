// Extends a street match to the whole address around it.
import { COUNTED, ENDS, isProper, isUnknown, NUMBER, POSTCODE, UNIT, US_STATE } from "./address-parts.ts";
import { followedBy, isReference } from "./nearby.ts";
import { isEnglish, type Word, wordsOf } from "./words.ts";

const LEADING = new RegExp(`(?:${UNIT},? )?(?:${NUMBER} ){0,2}$`, "iu");
const LEADING_NAME = /(?<![\p{L}\d])\d{1,6} (?:\p{Lu}\p{L}{1,20}\.? (?:de |del |la )?){1,3}$/u;

/** Extends the match backwards over the flat and house numbers. */
export function startOfAddress(text: string, start: number) {
  const lead = text.slice(Math.max(0, start - 48), start);
  const name = /\d/.test(text[start] ?? "") ? undefined : LEADING_NAME.exec(lead);
  const found = name ?? LEADING.exec(lead);
  const from = start - (found?.[0].length ?? 0);
  return from < start && isReference(text, from, start) ? start : from;
}

const PIECE = new RegExp(
  String.raw`(\.?[ ,\n\r]{1,8})(?:(${UNIT}|#\d{1,5})|(${POSTCODE})|(\p{L}[\p{L}\p{M}'-]{0,30})${ENDS})`,
  "iuy",
);
export const endsPart = followedBy(String.raw` ?(?:[,.;:?!)\n\r]|$)`);
const beforeCount = followedBy(` ${COUNTED}${ENDS}`);
const REFERENCE_WORD =
  /^(?:order|invoice|ticket|case|refund|refunded|paid|amount|total|approved?|phone|mobile|tel|fax)$/;
/** "Boise id 83702": in small letters, a state is known only by the ZIP code after it. */
const STATE_AND_ZIP = new RegExp(
  String.raw`,? (?:\p{L}{3,20} )??(?:\p{L}{3,20},? )?${US_STATE} \d{5}(?:-\d{4})?${ENDS}(?! ${COUNTED}${ENDS})`,
  "iuy",
);
const MAX_PIECES = 12;

/**
 * Extends the match over the flat, town, region and postcode. A word is included only once
 * something shows that it belongs, so that "42 Elm St, Gold customer" keeps its last two words.
 */
export function endOfAddress(text: string, streetEnd: number) {
  let end = streetEnd;
  let pending: Word[] = [];
  let isAfterCode = false;
  let isAfterTown = false;
  PIECE.lastIndex = end;
  for (let count = 0; count < MAX_PIECES; count++) {
    const [, gap = "", unit, postcode, name] = PIECE.exec(text) ?? [];
    const at = PIECE.lastIndex;
    if (!gap || (gap.startsWith(".") && !unit && !gap.includes(","))) break;
    if (postcode) {
      const isAlone = pending.length === 0 && !(isAfterTown && gap === " ") && /^\d+$/.test(postcode);
      if (
        (/^\d+$/.test(postcode) && beforeCount(text, at)) ||
        pending.some((word) => !isProper(word) && !word.entry.is("place") && !word.isUpperCase)
      )
        break;
      if (!isAlone || endsPart(text, at)) end = at;
      isAfterCode = true;
      isAfterTown = false;
      pending = [];
    } else if (unit) {
      end = at;
      pending = [];
    } else {
      const [word] = wordsOf(name ?? "");
      if (!word || word.entry.is("organization") || REFERENCE_WORD.test(word.key) || pending.length > 3) break;
      const isState = word.isUpperCase && word.key.length === 2;
      if (!isState && !isProper(word) && !word.entry.is("place")) break;
      pending.push(word);
      const isTown =
        !isEnglish(word.entry) && (word.entry.is("place") || (word.isCapitalized && (isAfterCode || gap === " ")));
      if (
        isTown ||
        (endsPart(text, at) && pending.some((one) => isUnknown(one) && (one.isCapitalized || one.isUpperCase)))
      ) {
        isAfterTown = gap === " " || word.entry.is("place");
        end = at;
        pending = [];
      } else if (endsPart(text, at) && !word.isCapitalized && !word.isUpperCase && isEnglish(word.entry)) break;
    }
  }
  STATE_AND_ZIP.lastIndex = end;
  const rest = STATE_AND_ZIP.exec(text)?.[0] ?? "";
  const town = wordsOf(rest).slice(0, -1);
  return town.every((word) => isProper(word) || word.entry.is("place")) ? end + rest.length : end;
}
