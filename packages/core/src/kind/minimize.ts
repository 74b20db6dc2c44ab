import { parsed } from "../json.ts";
import type { List, Value } from "../names.ts";
import type { Action, Facts } from "./facts.ts";
import { segmentsOf } from "./path.ts";
import type { Field, KindSpec } from "./spec.ts";
import { fold, readValue } from "./values.ts";

const WORDING: Partial<Record<Field["type"], string>> = {
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  date: "an ISO date",
};

/** What a field takes, for an error message. */
export function expectation({ type, open, choices }: Field) {
  if (type === "choice" && !open) return `one of ${JSON.stringify(choices)}`;
  return WORDING[type] ?? "a string";
}

export type OnMistyped = (name: string, expected: string) => void;

/** A longer list is reported and left out whole, since a sum or count of a part of it would be wrong. */
export const MAX_ITEMS = 1000;

/** An input that was left empty gives "". */
const isBlank = (field: Field, value: unknown) =>
  value === undefined || value === null || typeof value === "function" || (value === "" && field.type !== "text");

/**
 * Returns a lookup by key that falls back to another spelling of the key, unless a declared field has that spelling.
 */
function valuesIn(given: Record<string, unknown>, fields: readonly Field[]) {
  let undeclared: Map<string, Set<unknown>> | undefined;
  return (name: string) => {
    const value = given[name];
    if (value !== undefined) return value;
    undeclared ??= bySpelling(given, new Set(fields.map((field) => field.name)));
    const values = undeclared.size > 0 && undeclared.get(fold(name));
    // If two spellings have different values, return the Set, which then fails to parse as any field's type.
    return values ? (values.size > 1 ? values : [...values][0]) : undefined;
  };
}

function bySpelling(given: Record<string, unknown>, declared: ReadonlySet<string>) {
  const values = new Map<string, Set<unknown>>();
  for (const key of Object.keys(given)) {
    if (declared.has(key)) continue;
    const spelling = fold(key);
    values.set(spelling, (values.get(spelling) ?? new Set()).add(given[key]));
  }
  return values;
}

/** `valuesIn` for each nested object that has been visited, so that its keys are read once for all of the fields. */
type Lookups = Map<object, ReturnType<typeof valuesIn>>;

/** Reads a field at the rest of its path. Null is a missing value, and undefined one that cannot be read. */
function read(field: Field, value: unknown, path: readonly string[], lookups: Lookups): Value | null | undefined {
  if (isBlank(field, value)) return null;
  if (!path[0]) return readValue(field, value);
  const [segment, ...rest] = path as [string, ...string[]];
  if (typeof value !== "object" || Array.isArray(value) !== (segment === "[]")) return undefined;
  if (!Array.isArray(value)) {
    const object = value as Record<string, unknown>;
    const valueAt = lookups.get(object) ?? valuesIn(object, []);
    lookups.set(object, valueAt);
    return read(field, valueAt(segment), rest, lookups);
  }
  const items = value.slice(0, MAX_ITEMS + 1).flatMap((item) => {
    const inner = read(field, item, rest, lookups);
    // An item without its own inner list adds no items.
    return inner === null && rest.includes("[]") ? [] : inner;
  });
  return value.length > MAX_ITEMS || items.length > MAX_ITEMS || items.includes(undefined)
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
  const valueAt = valuesIn(given, fields);
  const lookups: Lookups = new Map();
  for (const field of fields) {
    const { name, nested } = field;
    const isList = nested && name.includes("[]");
    const stored =
      nested && given[name] === undefined
        ? read(field, given, segmentsOf(name), lookups)
        : isList
          ? read(field, parsed(given[name]), ["[]"], lookups)
          : read(field, valueAt(name), [], lookups);
    if (stored === undefined)
      onMistyped?.(
        name,
        isList ? `a list of at most ${MAX_ITEMS} items, each ${expectation(field)}` : expectation(field),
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
