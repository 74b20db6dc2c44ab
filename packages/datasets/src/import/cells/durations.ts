import { noCase } from "change-case";
import type { Cell } from "../file/sheet.ts";
import type { Source } from "./source.ts";

const CLOCK = /^(-?)(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?(?: ?([ap])\.?m\.?)?$/i;
const UNITS = [
  { name: "hours", seconds: 3600, words: /\b(hours?|hrs?)\b/ },
  { name: "minutes", seconds: 60, words: /\b(minutes?|mins)\b/ },
  { name: "seconds", seconds: 1, words: /\b(seconds|secs?)\b/ },
  { name: "days", seconds: 86_400, words: /\bdays\b/ },
];

const PART = /(\d+(?:\.\d+)?) ?(?:(d|days?)|(h|hrs?|hours?)|(m|mins?|minutes?)|(s|secs?|seconds?))(?!\p{L}),? ?/giu;

/** The seconds in "1h 30m", "2 Days 3 Hours" or pandas' "1 days 02:30:00", and which units it has. */
function spelledOut(cell: Cell) {
  if (!/^\d.{1,60}$/.test(String(cell))) return undefined;
  const units: number[] = [];
  let seconds = 0;
  const rest = String(cell).replace(PART, (_, count, ...names) => {
    const unit = [86_400, 3600, 60, 1].find((_, at) => names[at]) ?? 0;
    units.push(unit);
    seconds += unit * Number(count);
    return "";
  });
  if (units.length === 0 || (rest !== "" && !CLOCK.test(rest))) return undefined;
  return rest === "" ? { seconds, units } : { seconds: seconds + (secondsIn(rest) ?? 0), units: [...units, 0] };
}

/** Cells with a single unit, such as "5m" and "12m", may be lengths or millions. */
export const areDurations = (cells: readonly Cell[]) =>
  cells.every((cell) => secondsIn(cell) !== undefined) &&
  (cells.some((cell) => !spelledOut(cell)) || new Set(cells.flatMap((cell) => spelledOut(cell)?.units)).size > 1);

/** The seconds in a duration such as 36:30, 0:05:10 or 1h 30m, or since midnight in a time such as 3:45 PM. */
export function secondsIn(cell: Cell, startsWithMinutes = false): number | undefined {
  const [, sign, first, second, third, half] = String(cell).normalize("NFKC").match(CLOCK) ?? [];
  if (first === undefined) return spelledOut(cell)?.seconds;
  const hours = half ? (Number(first) % 12) + (/p/i.test(half) ? 12 : 0) : Number(first);
  const seconds = hours * 3600 + Number(second) * 60 + Number(third?.replace(",", ".") ?? 0);
  return (sign ? -seconds : seconds) / (startsWithMinutes && !third ? 60 : 1);
}

/** The unit of time that a fact's name, title or description gives. */
export function unitOfTime({ name, title = "", description = "" }: Source["field"]) {
  return [name, title, description].flatMap((text) => UNITS.find(({ words }) => words.test(noCase(text))) ?? [])[0];
}
