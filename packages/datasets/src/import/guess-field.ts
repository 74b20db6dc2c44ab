import type { Field } from "@overrule/core";
import { redact } from "@overrule/language/redact";
import { noCase } from "change-case";
import { momentIn } from "./cells/dates.ts";
import { areDurations, secondsIn, unitOfTime } from "./cells/durations.ts";
import { likelyCurrency, moneyIn } from "./cells/money.ts";
import { MAX_NAME_LENGTH } from "./cells/source.ts";
import { splitUnit } from "./cells/units.ts";
import {
  answerIn,
  areMostlyBooleans,
  isBlank,
  isNone,
  isNull,
  isSpreadsheetError,
  truthIn,
  wordsOf,
} from "./cells/words.ts";
import { type Column, countOf, type Entry } from "./file/table.ts";
import { abbreviatedList, type Findings, quoted } from "./findings.ts";

const MAX_CHOICES = 1000;
/** A column with more distinct values than this is a measurement, not a rating scale. */
const MAX_SCALE_STEPS = 12;
/** With fewer rows than this, all values may be distinct by chance. */
const MIN_ROWS = 12;

const CODE =
  /\b(id|uuid|ref|reference|sku|code|zip|zipcode|postcode|plz|(tele)?phone|telefon|tel|mobile|cost cent(er|re)|kostenstelle|versions?|mcc)$|^(gl )?account$|#$/;
const PERSONAL = /\b(number|no|nr|name|address)$/;
const MEASURE = /\b(amount|total|price|cost|value|score|count|age|days|hours|months|years)\b/;
const PROSE = /\b(notes?|comments?|messages?|description|remarks?|details?|memo|reason|text)$/;
const BAND = /^[<>≤≥]|^more$|\d ?(\+|plus|(or )?(more|less)|(-|to) ?\d+)$/i;

/**
 * Infers a column's field. Numbers are never declared as integers, nor choices as closed, since the
 * next file may have a fraction or a new value.
 */
export function fieldOf(column: Column, given: Field["type"] | undefined, findings: Findings): Field {
  const { name, entries } = column;
  const type = given ?? typeOf(column, findings);
  if (type === "choice") return { name, type, open: true, choices: choicesOf(entries) };
  if (type === "date" && entries.some(({ cell }) => hasTimeOfDay(cell))) return { name, type, time: true };
  if (type !== "number") return { name, type };
  const unit = sharedUnit(entries.filter(({ cell }) => !isBlank(cell)));
  if (unit) return { name, type, description: `In ${unit}` };
  if (entries.some(({ cell }) => secondsIn(cell) !== undefined)) {
    const unit = unitOfTime({ name, type })?.name ?? "hours";
    findings.notes.push(`Column ${quoted(name)} holds durations or times of day, which are stored as ${unit}.`);
    return { name, type, description: `In ${unit}` };
  }
  const marked = entries.find(({ cell }) => /[^\d.,-]/.test(String(cell)) && moneyIn(cell)?.unit);
  const currency = likelyCurrency(marked ? moneyIn(marked.cell)?.unit : [...column.units.keys()][0]);
  return { name, type, ...(currency && { currency }) };
}

/** A spreadsheet writes a plain day as midnight. */
const hasTimeOfDay = (cell: Entry["cell"]) =>
  Object.values(momentIn(cell) ?? {}).some((moment) => moment && !moment.includes("T00:00"));

export const choicesOf = (entries: readonly Entry[]) =>
  wordsOf(entries)
    .map(({ word }) => word)
    .filter((word) => word.length <= MAX_NAME_LENGTH && !isNull(word))
    .slice(0, MAX_CHOICES)
    .sort();

/** A column that is mostly numbers or dates is given that type, so that reading it names the cells that are not. */
function typeOf(column: Column, findings: Findings): Field["type"] {
  const stated = column.entries.filter(({ cell }) => !isBlank(cell) && !isSpreadsheetError(cell));
  const none = column.entries.filter(({ cell }) => isNone(cell));
  const entries = none.length === 0 || isNoneMissing(stated) ? stated : [...stated, ...none];
  const total = countOf(entries);
  const most = (part: readonly Entry[]) => 2 * countOf(part) > total;
  const heading = headingOf(column.name);
  const asWords = () => (isText(entries, heading) ? "text" : "choice");
  if (entries.length === 0) return "choice";
  if (areBooleans(entries)) return "boolean";
  if (areDurations(entries.map(({ cell }) => cell))) return "number";

  const others = entries.filter(({ cell }) => !moneyIn(cell));
  if (most(others)) {
    if (most(others.filter(({ cell }) => momentIn(cell)))) return "date";
    const hasUnit = entries.length > 2 && sharedUnit(entries);
    return hasUnit && !(entries.length <= MAX_SCALE_STEPS && 2 * entries.length <= total) ? "number" : asWords();
  }
  if (/\b(date|day)\b/.test(heading) && entries.every(({ cell }) => /^([34]\d{4}|(19|20)\d{6})$/.test(String(cell))))
    return "date";
  if (areCodes(entries, heading)) return asWords();

  const isStep = ({ cell, count }: Entry) => BAND.test(String(cell)) || count >= Math.max(3, total / 50);
  if (others.length === 0 || entries.length > MAX_SCALE_STEPS || !others.every(isStep)) return "number";
  const words = abbreviatedList(others.map(({ cell }) => quoted(cell)));
  findings.notes.push(`Column ${quoted(column.name)} has ${words} among its numbers, so it is a choice.`);
  return "choice";
}

/**
 * Whether "None" beside these cells is Python's missing value. It is an answer beside words, "Yes" alone, "10%", and a
 * scale that has no 0.
 */
function isNoneMissing(entries: readonly Entry[]) {
  const cells = entries.map(({ cell }) => String(cell));
  if (areBooleans(entries)) return areMostlyBooleans(entries) || cells.every((cell) => /^(True|False)$/.test(cell));
  if (!cells.every((cell) => /^-?[\d.]+(e[-+]\d+)?$/.test(cell))) return cells.every((cell) => momentIn(cell));
  const isScale = cells.length <= MAX_SCALE_STEPS && cells.every((cell) => /^[1-9]\d?$/.test(cell));
  return !isScale;
}

/**
 * Whether the column is boolean. "F" or "Si" alone is ambiguous, while an English yes or no is
 * enough without its opposite.
 */
function areBooleans(entries: readonly Entry[]) {
  if (entries.some(({ cell }) => answerIn(cell) === undefined)) return false;
  const isPlain = ({ cell }: Entry) => truthIn(cell) !== undefined && /^(y|n|no)\.?$|^.{3,}$/i.test(String(cell));
  return areMostlyBooleans(entries) || entries.some(isPlain);
}

/** "12 kg", "7.5 kg": as choices or text, nothing could be learned from their size. */
function sharedUnit(entries: readonly Entry[]) {
  const units = entries.map(({ cell }) => splitUnit(cell));
  const [first] = units;
  return first && units.every((one) => one?.key === first.key)
    ? (units.find((one) => /s$/.test(one?.unit ?? "")) ?? first).unit
    : undefined;
}

/**
 * Whether the digits are identifiers, such as order numbers or postcodes, instead of quantities.
 */
function areCodes(entries: readonly Entry[], heading: string) {
  const cells = entries.map(({ cell }) => String(cell));
  if (CODE.test(heading) || cells.some((cell) => /^\d[.,]\d+E\+1\d$/.test(cell) && PERSONAL.test(heading))) return true;
  if (cells.some((cell) => !/^\+?\d[\d ]*$/.test(cell))) return false;
  if (cells.some((cell) => /^0\d{2,}$|^\d{16,}$/.test(cell))) return true;
  if (countOf(entries) > entries.length) return false;
  const countsUp = cells.every((cell, index) => Number(cell) === Number(cells[0]) + index);
  return PERSONAL.test(heading) || (cells.length >= MIN_ROWS && countsUp && !MEASURE.test(heading));
}

/** Whether a column gives each row a name of its own, such as an order number. Row numbers start afresh in each file. */
export const isIdentifying = ({ name, entries, cells }: Column) =>
  entries.length === cells.length &&
  !(Number(entries[0]?.cell) <= 1 && Number(entries[1]?.cell) <= 2) &&
  /\b(id|uuid|key|ref|reference|number|no|nr)$|#$/.test(headingOf(name));

export const headingOf = (name: string) => noCase(name, { suffixCharacters: "#" }) || name;

/**
 * Text is redacted and never used in conditions. Choices are stored verbatim and used in
 * conditions, so prose and identifiers must be text.
 */
function isText(entries: readonly Entry[], heading: string) {
  const cells = entries.map(({ cell }) => String(cell));
  if (cells.some((cell) => cell.length > MAX_NAME_LENGTH || /\S@\S+\.\S/.test(cell))) return true;
  const total = countOf(entries);
  const different = wordsOf(entries).length;
  const wordsInEach = cells.reduce((sum, cell) => sum + cell.split(/\s+/).length, 0) / cells.length;
  const isProse = wordsInEach > 6 || (wordsInEach > 3 && 2 * different > total);
  const isNamedSo = PROSE.test(heading)
    ? wordsInEach > 2 || (different <= MAX_CHOICES && cells.some((cell) => /\s/.test(cell) && redact(cell) !== cell))
    : different === total && [CODE, PERSONAL].some((name) => name.test(heading));
  return isProse || isNamedSo || different > MAX_CHOICES || (total >= MIN_ROWS && different > 0.8 * total);
}
