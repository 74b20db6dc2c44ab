import { parse } from "date-fns/parse";
import type { Cell } from "../file/sheet.ts";

const TIME =
  /(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:([ap])\.?m\.?)? ?(?:Z|UTC|GMT)?(?:([+-]\d\d):?(\d\d)?)?$/i;
const LONGEST = 60;

/** Each spelling of a day, with its date-fns pattern once its separators are spaces. A second one is month first. */
const SPELLINGS: [RegExp, string, string?][] = [
  [/^\d{4}[-/.]\d\d?[-/.]\d\d?$/, "yyyy M d"],
  [/^(19|20)\d{6}$/, "yyyyMMdd"],
  [/^\d\d?\. ?\d\d?\. ?\d{4}$/, "d M yyyy"],
  [/^\d\d\.\d\d\.\d\d$/, "d M yy"],
  [/^\d\d?[-/]\d\d?[-/]\d{4}$/, "d M yyyy", "M d yyyy"],
  [/^\d\d?\/\d\d?\/\d\d$/, "d M yy", "M d yy"],
  [/^\d\d?(st|nd|rd|th|\.)?[- /][a-z]{3,9}[-., /]+\d{4}$/i, "do MMMM yyyy"],
  [/^\d\d?[- /][a-z]{3}[- /]\d\d$/i, "d MMM yy"],
  [/^[a-z]{3,9}[-. ]+\d\d?(st|nd|rd|th)?[-, ]+\d{4}$/i, "MMMM do yyyy"],
];

/** Two-digit years run from 1950 to 2049. */
const CENTURY = new Date(2000, 0, 1);

function dayIn(text: string, pattern: string) {
  const date = parse(text.replace(/[-/., ]+/g, " ").replace(/\bsept\b/i, "Sep"), pattern, CENTURY);
  if (Number.isNaN(date.getTime()) || date.getFullYear() < 1000) return undefined;
  return new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate())).toISOString().slice(0, 10);
}

/** What a cell means day first and month first, in ISO form. Both are undefined where there is no such day or time. */
export interface Moment {
  "day-first"?: string;
  "month-first"?: string;
}

const days = new Map<string, Moment>();

/** Undefined where the cell is not spelled like a date. A time without a zone is in UTC, on every machine. */
export function momentIn(cell: Cell): Moment | undefined {
  if (String(cell).length > LONGEST) return undefined;
  const text = String(cell)
    .normalize("NFKC")
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i, "");
  const time = text.match(TIME);
  const written = text.slice(0, time?.index);
  let day = days.get(written);
  if (!day) {
    const [, dayFirst, monthFirst] = SPELLINGS.find(([shape]) => shape.test(written)) ?? [];
    if (!dayFirst) return undefined;
    day = { "day-first": dayIn(written, dayFirst), "month-first": dayIn(written, monthFirst ?? dayFirst) };
    days.set(written, day);
  }
  const clock = clockOf(time ?? []);
  const at = (date?: string) => (date && clock ? `${date}T${clock}` : undefined);
  return { "day-first": at(day["day-first"]), "month-first": at(day["month-first"]) };
}

function clockOf(parts: readonly (string | undefined)[]) {
  const [, hour = "0", minute = "00", second = "00", fraction = "", half, zoneHour = "+00", zoneMinute = "00"] = parts;
  if (half && Number(hour) > 12) return undefined;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  const milliseconds = fraction.padEnd(3, "0").slice(0, 3);
  const clock = `${String(hours).padStart(2, "0")}:${minute}:${second}.${milliseconds}${zoneHour}:${zoneMinute}`;
  return Number.isNaN(Date.parse(`2000-01-01T${clock}`)) ? undefined : clock;
}
