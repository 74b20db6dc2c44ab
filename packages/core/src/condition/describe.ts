import { asValue, listed } from "@overrule/language";
import { DATE_BOUNDS, dateLabel, describeDerived, NUMBER_BOUNDS } from "../derived/sentences.ts";
import { labelOf } from "../kind/label.ts";
import { type Field, factNamed, type KindSpec } from "../kind/spec.ts";
import type { List, Value } from "../names.ts";
import { type Condition, isBound } from "./condition.ts";

export { labelOf };

/** "$5,000", "$12.50" and "1,234.5". */
export const numberFormat = (currency: string | undefined, isWhole: boolean) =>
  new Intl.NumberFormat(
    "en-US",
    currency
      ? { style: "currency", currency, minimumFractionDigits: isWhole ? 0 : undefined }
      : { maximumFractionDigits: 10 },
  );

/** Cached, because recall formats every match, and creating a format costs more than the rest of the request. */
const formats = new Map<string, Intl.NumberFormat>();

function formatOf(currency: string | undefined, isWhole: boolean) {
  const key = currency ? `${currency} ${isWhole}` : "";
  const format = formats.get(key) ?? numberFormat(currency, isWhole);
  formats.set(key, format);
  return format;
}

const describeList = (list: List, describe: (item: Value) => string) =>
  list.map((item) => (item === null ? "missing" : describe(item))).join(", ") || "none";

/** A value as people write it: "$5,000", "yes", "gift card". */
export function displayValue(field: Field | undefined, value: Value): string {
  if (Array.isArray(value)) return describeList(value, (item) => displayValue(field, item));
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return field?.type === "choice" ? value.replaceAll("_", " ") : value;
  // Fast path: the same output as `Intl.NumberFormat`, at a tenth of the cost.
  if (!field?.currency && Math.abs(value) < 1000 && Math.round(value * 100) / 100 === value) return String(value);
  return formatOf(field?.currency, Number.isInteger(value)).format(value);
}

/** Like `displayValue`, for a sentence that a model may read: text that looks like an instruction is quoted. */
export function describeValue(field: Field | undefined, value: Value): string {
  if (Array.isArray(value)) return describeList(value, (item) => describeValue(field, item));
  return typeof value === "string" ? asValue(displayValue(field, value)) : displayValue(field, value);
}

/** What follows "… is": "at least 3", "gold or platinum". */
export function describePredicate(field: Field | undefined, condition: Condition): string {
  switch (condition.op) {
    case "missing":
      return "missing";
    case "present":
      return "known";
    case "is":
      return describeValue(field, condition.value);
    case "in":
    case "notIn": {
      const values = condition.value.map((value) => describeValue(field, value));
      return `${condition.op === "notIn" ? "not " : ""}${listed(values, "or")}`;
    }
    default: {
      if (!isBound(condition)) return "tested in a way that needs a newer Overrule";
      const bounds = typeof condition.value === "number" ? NUMBER_BOUNDS : DATE_BOUNDS;
      return `${bounds[condition.op]} ${describeValue(field, condition.value)}`;
    }
  }
}

export const factLabel = (kind: KindSpec, name: string) => labelOf(factNamed(kind, name) ?? { name });

export function describeCondition(kind: KindSpec, condition: Condition) {
  const field = factNamed(kind, condition.fact);
  return (
    (field?.derived && describeDerived(field, condition, (value) => describeValue(field, value))) ??
    `${field?.type === "date" ? dateLabel(field) : factLabel(kind, condition.fact)} is ${describePredicate(field, condition)}`
  );
}

export function describeConditions(kind: KindSpec, conditions: readonly Condition[]) {
  const phrases = conditions.map((condition) => describeCondition(kind, condition));
  return phrases.length === 0 ? "always" : listed(phrases, "and");
}
