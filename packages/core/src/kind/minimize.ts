import { parsed } from "../json.ts";
import type { List, Value } from "../names.ts";
import type { Action, Facts } from "../trace/trace.ts";
import { segmentsOf } from "./path.ts";
import type { Field, KindSpec } from "./spec.ts";
import { fold, readValue } from "./values.ts";

/** What a field takes, for an error message. */
export function expectation({ type, open, choices }: Field) {
  if (type === "choice" && !open) return `one of ${JSON.stringify(choices)}`;
  const wording = { number: "a number", integer: "a whole number", boolean: "true or false", date: "an ISO date" };
  return type === "choice" || type === "text" ? "a string" : wording[type];
}

export type OnMistyped = (name: string, expected: string) => void;

/** A longer list is reported and left out whole, since a sum or count of a part of it would be wrong. */
export const MOST_ITEMS = 1000;

/** An input that was left empty gives "". */
const isBlank = (field: Field, value: unknown) =>
  value === undefined || value === null || typeof value === "function" || (value === "" && field.type !== "text");

/** The value under a key, or else under another spelling of it that no field has. */
function valueAt(given: Record<string, unknown>, name: string, fields: readonly Field[]) {
  if (given[name] !== undefined) return given[name];
  const spellings = Object.keys(given).filter(
    (key) => fold(key) === fold(name) && !fields.some((field) => field.name === key),
  );
  const values = new Set(spellings.map((key) => given[key]));
  // Two spellings that disagree make a set, which suits no field.
  return values.size > 1 ? values : [...values][0];
}

/** Reads a field at the rest of its path. Null is a missing value, and undefined one that cannot be read. */
function read(field: Field, value: unknown, [segment, ...rest]: string[]): Value | null | undefined {
  if (isBlank(field, value)) return null;
  if (!segment) return readValue(field, value);
  if (typeof value !== "object" || Array.isArray(value) !== (segment === "[]")) return undefined;
  if (!Array.isArray(value)) return read(field, valueAt(value as Record<string, unknown>, segment, []), rest);
  const items = value.slice(0, MOST_ITEMS + 1).flatMap((item) => {
    const inner = read(field, item, rest);
    // An item without its own inner list adds no items.
    return inner === null && rest.includes("[]") ? [] : inner;
  });
  return value.length > MOST_ITEMS || items.length > MOST_ITEMS || items.includes(undefined)
    ? undefined
    : (items as List);
}

/**
 * The declared fields of `source`, and nothing else, flat by path. `source` may be nested or flat. Names and values
 * are read as they were plainly meant, so `{ Total_Amount: "40" }` gives `{ totalAmount: 40 }`. A value that cannot be
 * read is left out and reported.
 */
export function minimize(fields: readonly Field[], source: unknown, onMistyped?: OnMistyped): Facts {
  const kept: Facts = {};
  if (typeof source !== "object" || source === null) return kept;
  const given = source as Record<string, unknown>;
  for (const field of fields) {
    const { name, nested } = field;
    const isList = nested && name.includes("[]");
    const stored =
      nested && given[name] === undefined
        ? read(field, given, segmentsOf(name))
        : isList
          ? read(field, parsed(given[name]), ["[]"])
          : read(field, valueAt(given, name, fields), []);
    if (stored === undefined)
      onMistyped?.(
        name,
        isList ? `a list of at most ${MOST_ITEMS} items, each ${expectation(field)}` : expectation(field),
      );
    else if (stored !== null) kept[name] = stored;
  }
  return kept;
}

export const actionFields = (kind: KindSpec): Field[] => [
  { name: "decision", type: "choice", choices: kind.decisions, open: kind.openDecisions },
  ...kind.parameters,
];

/** The decision and declared parameters of `source`, or undefined where it holds no decision of this kind. */
export function minimizeAction(kind: KindSpec, source: unknown, onMistyped?: OnMistyped): Action | undefined {
  const action = minimize(actionFields(kind), source, onMistyped);
  return action.decision ? (action as Action) : undefined;
}
