import { format, getFormatDateInfo, isValidFormat } from "numfmt";
import { moneyIn } from "../cells/money.ts";
import type { Cell } from "./sheet.ts";

const DAY = 86_400_000;

/** Such as 00000 for a postcode. */
const PADDED = /^0{3}[0\\ -]*$/;

const units = new Map<string, string | undefined>();

/**
 * A number or date as its format shows it, as far as that changes its meaning: a date, a duration, or a code's
 * leading zeros. Rounding is not applied, and 12% is 0.12.
 */
export function shownCell(value: number | Date, pattern = "General", is1904 = false): Cell {
  if (typeof value === "number") {
    if (PADDED.test(pattern) && Number.isInteger(value)) return format(pattern, value);
    // A format such as "Yes";;"No" shows a word in the number's place.
    const word = /^"\p{L}+";/u.test(pattern) && isValidFormat(pattern) && format(pattern, value);
    if (word && /^\p{L}+$/u.test(word)) return word;
    // Removes floating-point noise, so that a cell reads as it does in the sheet and in its CSV.
    return Number(value.toPrecision(15));
  }
  const { year, month, day, hours, minutes, seconds } = getFormatDateInfo(isValidFormat(pattern) ? pattern : "General");
  const days = daysSinceEpoch(value, is1904);
  // Some programs give the time of a whole timestamp a format with no date. No duration is as long as 50 years.
  if (!year && !(month && day) && (hours || minutes || seconds) && Math.abs(days) < 50 * 365) {
    const clock = format(hours && !seconds ? "[h]:mm" : "[h]:mm:ss", Math.abs(days));
    return days < 0 ? `-${clock}` : clock;
  }
  const moment = new Date(Math.round(value.getTime() / 1000) * 1000).toJSON() ?? "#VALUE!";
  return moment.replace(/(T00:00:00)?\.000Z$/, "");
}

/** The number that the cell holds. The 1900 system counts a 29 February 1900, which did not exist. */
function daysSinceEpoch(date: Date, is1904: boolean) {
  const days = (date.getTime() - (is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 31))) / DAY;
  return !is1904 && days >= 60 ? days + 1 : days;
}

/** The currency that a number format shows. */
export function unitOf(pattern: string) {
  if (!units.has(pattern)) {
    const unit = isValidFormat(pattern) ? moneyIn(format(pattern, 1234).trim())?.unit : undefined;
    units.set(pattern, unit === "%" ? undefined : unit);
  }
  return units.get(pattern);
}
