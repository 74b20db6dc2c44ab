import { strict } from "chrono-node/en";
import { parse } from "date-fns/parse";
import type { Cell } from "../file/sheet.ts";
import type { DATE_ORDERS } from "../options.ts";
import { withNumberedMonth } from "./month-names.ts";

/**
 * The time of day, with the separator before it. Finland and Denmark put a point between hours and
 * minutes.
 */
const TIME =
  /(?:(?<=\d)T|,? +(?:(?:at|um|à|a las|às|alle(?: ore)?|om|la|v|o|в|о|kl\.?|klo|-|@) +)?)(?:([ap]m|午前|午後|上午|下午|오전|오후) ?)?(\d\d?)(?:(?::| ?h ?|(?<=\d{4}.+)\.)(\d\d)(?:[:.](\d\d)(?:[.,](\d+))?)?(?![.\d])|(?= ?[ap]m\b))(?: ?([ap])\.? ?m\b\.?)?(?: Uhr| h\b)?/i;
const OFFSET = /^(?:Z|UTC|GMT)? ?(?:([+-])(\d\d?):?(\d\d)?)?$/i;
const MAX_LENGTH = 90;

/** Each spelling of a day, with its date-fns pattern once its separators are spaces: day, month and year first. */
const SPELLINGS: [RegExp, string, string?, string?][] = [
  [/^\d{4}[-/.] ?\d\d?[-/.] ?\d\d?\.?$/, "yyyy M d"],
  [/^(19|20)\d{6}$/, "yyyyMMdd"],
  [/^\d\d?\. ?\d\d?\. ?\d{4}\.?$/, "d M yyyy"],
  [/^\d\d\. \d\d?\. \d\d?\.$/, "yy M d"],
  [/^\d\d\.\d\d\.\d\d$/, "d M yy", "d M yy", "yy M d"],
  [/^\d\d?[-/]\d\d?[-/]\d{4}$/, "d M yyyy", "M d yyyy"],
  [/^\d\d[-/]\d\d[-/]\d\d$/, "d M yy", "M d yy", "yy M d"],
  [/^\d\d?([-/])\d\d?\1\d\d$/, "d M yy", "M d yy"],
  [/^\d\d? M\d\d? \d{4}$/, "d 'M'M yyyy"],
  [/^\d\d? M\d\d? \d\d$/, "d 'M'M yy"],
  [/^M\d\d? \d\d? \d{4}$/, "'M'M d yyyy"],
  [/^M\d\d? \d\d? \d\d$/, "'M'M d yy"],
  [/^\d{4} M\d\d? \d\d?$/, "yyyy 'M'M d"],
];

/** Two-digit years run from 1950 to 2049. */
const CENTURY = new Date(2000, 0, 1);

function dayIn(text: string, pattern?: string) {
  // Thailand counts 543 years ahead.
  const parts = text.replace(/[-/., ]+/g, " ").replace(/\b25\d\d\b/, (year) => String(Number(year) - 543));
  const date = pattern && parse(parts.trim(), pattern, CENTURY);
  // An earlier year is in the Islamic or Persian calendar.
  if (!date || Number.isNaN(date.getTime()) || date.getFullYear() < 1600) return undefined;
  return new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate())).toISOString().slice(0, 10);
}

/** What a cell means in each order, in ISO form. All are undefined where there is no such day or time. */
export type Moment = Partial<Record<(typeof DATE_ORDERS)[number], string>>;

const days = new Map<string, Moment | undefined>();

function daysIn(written: string) {
  if (days.has(written)) return days.get(written);
  const text = /\p{L}/u.test(written) ? withNumberedMonth(written) : written;
  const [, dayFirst, monthFirst, yearFirst] = SPELLINGS.find(([shape]) => shape.test(text)) ?? [];
  const found = dayFirst
    ? {
        "day-first": dayIn(text, dayFirst),
        "month-first": dayIn(text, monthFirst ?? dayFirst),
        "year-first": dayIn(text, yearFirst ?? (monthFirst ? undefined : dayFirst)),
      }
    : undefined;
  if (found) days.set(written, found);
  return found;
}

/** Undefined where the cell is not spelled like a date. A time without a zone is in UTC, on every machine. */
export function momentIn(cell: Cell): Moment | undefined {
  if (String(cell).length > MAX_LENGTH || !/\d/.test(String(cell).normalize("NFKC"))) return undefined;
  const text = String(cell)
    .normalize("NFKC")
    // Java and Unix put the year last: "Wed Jan 31 15:45:10 PST 2024".
    .replace(/^(\D+ \d\d?)( \d\d:\d\d:\d\d(?: \S+)?)( \d{4})$/, "$1$3$2")
    // Oracle writes "31-JAN-24 03.45.10.000000 PM", and SAS "31JAN2024:15:45:10".
    .replace(/^(\d\d-?[a-z]{3}-?\d{2,4})[ :](\d\d)[.:](\d\d)[.:](\d\d)/i, "$1 $2:$3:$4")
    .replace(/^(\d{8})T?(\d\d)(\d\d)(\d\d)(?=Z?$)/, "$1 $2:$3:$4");
  const time = text.match(TIME);
  const day = daysIn(text.slice(0, time?.index));
  if (!day) return undefined;
  const zone = text.slice((time?.index ?? text.length) + (time?.[0].length ?? 0));
  const clock = clockOf(time ?? []);
  const at = (date?: string) => {
    const offset = date && clock && offsetOf(zone, date, clock);
    return offset ? `${date}T${clock}${offset}` : undefined;
  };
  return {
    "day-first": at(day["day-first"]),
    "month-first": at(day["month-first"]),
    "year-first": at(day["year-first"]),
  };
}

function clockOf(parts: readonly (string | undefined)[]) {
  const [, halfBefore, hour = "0", minute = "00", second = "00", fraction = "", half = halfBefore] = parts;
  if (half && Number(hour) > 12) return undefined;
  const hours = half ? (Number(hour) % 12) + (/p|後|下|후/i.test(half) ? 12 : 0) : Number(hour);
  const clock = `${String(hours).padStart(2, "0")}:${minute}:${second}.${fraction.padEnd(3, "0").slice(0, 3)}`;
  return Number.isNaN(Date.parse(`2000-01-01T${clock}Z`)) ? undefined : clock;
}

const offsets = new Map<string, string | undefined>();

/** The offset, as "+01:00", of a zone that is written "GMT+1", "-0500", "(PST)" or "Europe/Berlin". */
function offsetOf(written: string, date: string, clock: string): string | undefined {
  // Ignores a zone name after an offset: "GMT+0100 (Central European Time)", "+0000 UTC".
  const zone = written
    .replace(/(?<=\d) ?(?:[([].*|[A-Z]{3,4})$|[()[\]]/g, "")
    .replace("−", "-")
    .trim();
  const [isOffset, sign = "+", hours = "0", minutes = "00"] = zone.match(OFFSET) ?? [];
  if (isOffset !== undefined)
    return Number(hours) < 24 && Number(minutes) < 60 ? `${sign}${hours.padStart(2, "0")}:${minutes}` : undefined;
  const key = `${zone} ${date} ${clock.slice(0, 2)}`;
  if (!offsets.has(key)) offsets.set(key, namedOffset(zone, `${date} ${clock.slice(0, 5)}`));
  return offsets.get(key);
}

function namedOffset(zone: string, localTime: string) {
  if (!zone.includes("/")) {
    const text = `${localTime} ${zone}`;
    const [found] = strict.parse(text);
    const minutes = found?.text === text ? found.start.get("timezoneOffset") : null;
    return minutes === null
      ? undefined
      : (minutes < 0 ? "-" : "+") + new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  }
  try {
    const format = new Intl.DateTimeFormat("en", { timeZone: zone, timeZoneName: "longOffset" });
    const around = (offset: string) =>
      format.format(new Date(localTime.replace(" ", "T") + offset)).split("GMT")[1] || "+00:00";
    return around(around("Z"));
  } catch {
    return undefined;
  }
}
