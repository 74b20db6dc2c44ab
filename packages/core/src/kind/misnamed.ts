import { asObject } from "../json.ts";
import { type Action, sameAction } from "./facts.ts";
import { actionFields, minimize } from "./minimize.ts";
import { type Field, isNumeric, type KindSpec } from "./spec.ts";
import { asNumber, readValue, spelledAs } from "./values.ts";

/** `userId` and `approved_at`, but not `paid`. */
const IS_METADATA = /(^|_)(id|at|by)$|[a-z](Id|ID|At|By)$|^time(stamp)?$/;

/** A number, also as people write money: "$1,200" or "400 EUR". */
export const isAmount = (value: unknown) =>
  typeof value === "string" ? /^\W?\d[\d\s.,]*(\p{Sc}|[A-Z]{3})?$/u.test(value.trim()) : asNumber(value) !== undefined;

const textOf = (value: unknown) => (asObject(value) ? JSON.stringify(value) : String(value));

/** The entries of `given` that are no part of the kind's action, no ids or times, and not repeated from `known`. */
export function undeclaredIn(kind: KindSpec, given: unknown, known?: unknown) {
  const names = actionFields(kind).map(({ name }) => name);
  return Object.entries(asObject(given) ?? {}).filter(([key, value]) => {
    const before = asObject(known)?.[key];
    const isRepeated = before === value || (before !== undefined && textOf(before) === textOf(value));
    // An object or a list is declared by the paths of the parameters in it.
    const isDeclared = spelledAs(names, key) ?? Object.keys(minimize(kind.parameters, { [key]: value }))[0];
    return !isDeclared && !IS_METADATA.test(key) && !isRepeated;
  });
}

/** Whether a value under another key could be a new value of this parameter. */
export function couldBe(field: Field, value: unknown, proposed?: Action) {
  const before = proposed?.[field.name];
  // A fraction is usually a model's confidence.
  if (isNumeric(field)) return isAmount(value) && !/^0\./.test(`${value}`) && asNumber(value) !== before;
  if (field.type === "boolean") return before !== undefined && value === !before;
  // Any name or label would pass for text, so only a sentence counts.
  if (field.type === "text") return typeof value === "string" && /\s\S+\s/.test(value) && value !== before;
  return (readValue({ ...field, open: false }, value) ?? before) !== before;
}

/**
 * The parameter that `given` may set under another key, as `{ decision: "pay", amount: 400 }` does for `paid`: one that
 * it lacks or leaves as proposed, and that an undeclared value would suit. Values repeated from `known` do not count.
 */
export function misnamedParameter(kind: KindSpec, given: unknown, known?: unknown, proposed?: Action | null) {
  const others = undeclaredIn(kind, given, known);
  const action = minimize(actionFields(kind), given) as Action;
  const kept = proposed && sameAction(proposed, action) ? proposed : undefined;
  return kind.parameters.find(
    (field) => (kept || action[field.name] === undefined) && others.some(([, value]) => couldBe(field, value, kept)),
  )?.name;
}

/** Whether a proposal holds a number that may be one of its parameters under another key. */
export const hasUndeclaredNumber = (kind: KindSpec, proposed: unknown) =>
  undeclaredIn(kind, proposed).some(([name, value]) => couldBe({ name, type: "number" }, value));
