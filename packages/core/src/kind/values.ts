import { z } from "zod";
import { asName, type Scalar } from "../names.ts";
import type { Field } from "./spec.ts";

/** The same for "refundsLast90Days" and "refunds_last_90_days". "A-", "1-2" and "1 1/2" keep their separators. */
export const fold = (name: string) => name.toLowerCase().replace(/(?<=[a-z])-+(?=[a-z])|(?<!\d)[\s_]|[\s_](?!\d)/g, "");

/** `given` as it is spelled among `names`, unless several of them differ only in case. */
export function spelledAs(names: readonly string[], given: string) {
  if (names.includes(given)) return given;
  const matches = names.filter((name) => fold(name) === fold(given));
  return matches.length === 1 ? matches[0] : undefined;
}

export function asBoolean(value: unknown) {
  const word = typeof value === "object" ? "" : fold(String(value));
  return /^(t(rue)?|y(es)?|on|1)$/.test(word) || (/^(f(alse)?|no?|off|0)$/.test(word) ? false : undefined);
}

/** Also from a string, a bigint or a driver's Decimal. "1,234" is not read: its comma may be a decimal one. */
export function asNumber(value: unknown) {
  if (typeof value === "number") return Number.isFinite(value) ? value : undefined;
  const hasText = !Array.isArray(value) && typeof (value as object | undefined)?.toString === "function";
  const number = hasText && /^\s*[+-]?\.?\d[\d.e+-]*\s*$/i.test(`${value}`) ? Number(`${value}`) : Number.NaN;
  return Number.isFinite(number) ? number : undefined;
}

function asDate(value: unknown, keepsTime?: boolean): string | undefined {
  const date = value as Date;
  // Drivers give a DATE column as local midnight, which east of Greenwich is the day before in UTC.
  const local = date instanceof Date && +date - date.getTimezoneOffset() * 60_000;
  if (local && local % 86_400_000 === 0) return asDate(new Date(local).toJSON());
  const text = typeof date.toJSON === "function" ? date.toJSON() : value;
  const [, day = "", time, zone = "Z"] =
    (typeof text === "string" && /^\s*(.{10})(?:[T ](\d\d:\d\d)[\d:. ]*([+-][\d:]+)?|\s*$)/.exec(text)) || [];
  if (z.regexes.date.test(day)) return keepsTime && time ? `${day}T${time}${zone}` : day;
}

/** The value as it is stored, or undefined where it cannot be read as the field's type. */
export function readValue({ type, choices = [], open, key, time }: Field, value: unknown): Scalar | undefined {
  if (type === "boolean") return typeof value === "boolean" ? value : asBoolean(value);
  if (type === "date") return asDate(value, time);
  if (type === "number") return asNumber(value);
  if (type === "integer") return Number.isInteger(asNumber(value)) ? asNumber(value) : undefined;
  const text = typeof value === "string" || asNumber(value) !== undefined ? `${value}` : undefined;
  if (type === "text" || text === undefined) return text;
  // A key is an id, in which case may matter.
  return (key ? undefined : spelledAs(choices, text)) ?? (open ? asName(text) : undefined);
}
