import { inWords } from "@overrule/language";
import type { Field } from "../kind/spec.ts";
import { sourcesOf } from "./field.ts";

const MONEY = /\b(?:amount|total|value|price|cost|sum|paid|budget|balance|fee)\b/;
const DAYS = /\bdays?\b/;

/** The words of the last part of each source's path: "price" for `sum(order.items[].price)`. */
export const nameWordsOf = (field: Field) =>
  sourcesOf(field)
    .map(({ name, nested }) => inWords(nested ? name.slice(name.lastIndexOf(".") + 1) : name).toLowerCase())
    .join(" ");

export const looksLikeMoney = (field: Field) => field.currency !== undefined || MONEY.test(nameWordsOf(field));

/** What a number or a date measures, as far as its type and its name tell. */
export function unitOf(field: Field) {
  if (field.type === "date") return "date";
  const fn = field.derived?.expression.fn;
  if (fn === "count") return "count";
  if (fn === "ratio") return undefined;
  if (fn?.endsWith("InHours")) return "hours";
  const isSpan = field.derived?.operands[0]?.type === "date";
  if (isSpan || DAYS.test(nameWordsOf(field))) return "days";
  return looksLikeMoney(field) ? "money" : undefined;
}
