import { LANGUAGES } from "../languages/index.ts";
import { fold } from "../reading/normalize.ts";

const MAX_CHARACTERS = 300;
const monthPatterns = new Map<number, string>();

/** A month's names in the built-in languages, in full and short, and in the form that they take beside a day. */
function monthPattern(month: number) {
  let pattern = monthPatterns.get(month);
  if (!pattern) {
    const formats = [{ month: "long" }, { month: "long", day: "numeric" }, { month: "short" }] as const;
    const names = Object.keys(LANGUAGES)
      .flatMap((code) => formats.map((format) => new Intl.DateTimeFormat(code, { ...format, timeZone: "UTC" })))
      .flatMap((format) => format.formatToParts(Date.UTC(2000, month - 1)))
      .flatMap(({ type, value }) => (type === "month" && fold(value).match(/^\p{L}{3,}/u)) || []);
    pattern = `(?<!\\p{L})(?:${[...new Set(names)].join("|")})(?!\\p{L})\\.?`;
    monthPatterns.set(month, pattern);
  }
  return pattern;
}

const dayPatterns = new Map<string, RegExp>();
const MAX_CACHED_DAYS = 1000;

function dayPattern(isoDay: string) {
  const [year, month, day] = isoDay.split("-").map(Number) as [number, number, number];
  const name = monthPattern(month);
  const [d, m] = [day, month].map((number) => `(?<!\\d)0?${number}(?!\\d)`);
  const ways = [
    `${d}\\S{0,3} (?:of |de )?${name}`,
    `${name} (?:the )?${d}`,
    `${d}[/.-]${m}(?=[/.-]|$| )|${m}[/-]${d}`,
    `${m} ?月 ?${d}`,
    // "Before July" and "since 2026" name the first day.
    day === 1 && `(?<!\\d\\S{0,3} (?:of |de )?)${name}(?! (?:the )?\\d\\d?(?!\\d))|${m} ?月(?! ?\\d)`,
    day === 1 && month === 1 && `^\\D*${year}\\D*$`,
  ];
  return new RegExp(ways.filter(Boolean).join("|"), "u");
}

/** Whether a reason names a calendar day: "1 July", "July 1st", "01.07.", "7月1日", or for a first day "before July". */
export function namesDay(reason: string, isoDay: string) {
  if (dayPatterns.size >= MAX_CACHED_DAYS) dayPatterns.clear();
  const pattern = dayPatterns.get(isoDay) ?? dayPattern(isoDay);
  dayPatterns.set(isoDay, pattern);
  return pattern.test(fold(reason.slice(0, MAX_CHARACTERS)));
}
