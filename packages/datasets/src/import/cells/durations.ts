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

/** The seconds in a duration such as 36:30 or 0:05:10, or since midnight in a time such as 3:45 PM. */
export function secondsIn(cell: Cell, startsWithMinutes = false) {
  const [, sign, first, second, third, half] = String(cell).normalize("NFKC").match(CLOCK) ?? [];
  if (first === undefined) return undefined;
  const hours = half ? (Number(first) % 12) + (/p/i.test(half) ? 12 : 0) : Number(first);
  const seconds = hours * 3600 + Number(second) * 60 + Number(third?.replace(",", ".") ?? 0);
  return (sign ? -seconds : seconds) / (startsWithMinutes && !third ? 60 : 1);
}

/** The unit of time that a fact's name, title or description gives. */
export function unitOfTime({ name, title = "", description = "" }: Source["field"]) {
  return [name, title, description].flatMap((text) => UNITS.find(({ words }) => words.test(noCase(text))) ?? [])[0];
}
