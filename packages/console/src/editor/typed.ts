import {
  amountIn,
  displayValue,
  type Field,
  isNumeric,
  marksOf,
  NO_CALL,
  type Notation,
  type Parsed,
  type Scalar,
} from "@overrule/core";

const SCALES: Record<string, string> = { k: "e3", m: "e6" };

const writesComma = (locale?: string) => (1.5).toLocaleString(locale).includes(",");

/** Where "1,200" could be read either way, the reviewer's own language decides. */
function readNumber(field: Field, text: string, locale?: string): Parsed<number> {
  const amount = amountIn(text.trim().replace(/(?<=\d) ?([km])$/i, (_, scale) => SCALES[scale.toLowerCase()] ?? ""));
  const value = writesComma(locale) ? (amount?.comma ?? amount?.point) : (amount?.point ?? amount?.comma);
  if (value === undefined)
    return { problem: `Enter a number, such as ${field.type === "integer" ? 3 : textOf(field, 1250.5, locale)}.` };
  if (field.currency && amount?.unit && !marksOf(field.currency).includes(amount.unit))
    return { problem: `Enter an amount in ${field.currency}.` };
  return field.type === "integer" && !Number.isInteger(value) ? { problem: "Enter a whole number." } : { value };
}

export function readValue(field: Field, text: string, locale?: string): Parsed<Scalar> {
  if (isNumeric(field)) return readNumber(field, text, locale);
  if (field.time)
    return /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(Z|[+-]\d\d(:?\d\d)?)?)?$/.test(text)
      ? { value: text.replace(" ", "T").replace(/(?<=T\d\d:\d\d)$/, "Z") }
      : { problem: "Enter a date and a time in UTC, such as 2026-01-31 15:45." };
  if (field.type === "date") return /^\d{4}-\d\d-\d\d$/.test(text) ? { value: text } : { problem: "Enter a date." };
  if (text.trim() === "") return { problem: "Choose a value." };
  return { value: field.type === "boolean" ? text === "true" : field.choices?.includes(text) ? text : text.trim() };
}

/** A stored value as it would be typed, in one of the two notations that `readValue` gives back unchanged. */
export function textOf(field: Field | undefined, value: Scalar, locale?: string) {
  if (typeof value !== "number") return String(value);
  return value.toLocaleString(writesComma(locale) ? "de" : "en", {
    maximumSignificantDigits: 21,
    useGrouping: Boolean(field?.currency),
  });
}

export const choicesOf = (field: Field) =>
  (field.choices ?? []).map(
    (choice) => [choice, choice === NO_CALL ? "no call" : displayValue(field, choice)] as const,
  );

export const TYPED: Notation = { read: readValue, write: textOf };
