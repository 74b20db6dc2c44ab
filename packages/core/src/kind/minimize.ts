import type { Action, Facts } from "../trace/trace.ts";
import type { Field, KindSpec } from "./spec.ts";
import { fold, readValue } from "./values.ts";

/** What a field takes, for an error message. */
export function expectation({ type, open, choices }: Field) {
  if (type === "choice" && !open) return `one of ${JSON.stringify(choices)}`;
  const wording = { number: "a number", integer: "a whole number", boolean: "true or false", date: "an ISO date" };
  return type === "choice" || type === "text" ? "a string" : wording[type];
}

export type OnMistyped = (name: string, expected: string) => void;

/**
 * The declared fields of `source`, and nothing else. Names and values are read as they were plainly meant, so
 * `{ Total_Amount: "40" }` gives `{ totalAmount: 40 }`. A value that cannot be read is left out and reported.
 */
export function minimize(fields: readonly Field[], source: unknown, onMistyped?: OnMistyped): Facts {
  const kept: Facts = {};
  if (typeof source !== "object" || source === null) return kept;
  const given = source as Record<string, unknown>;
  let undeclared: string[] | undefined;
  for (const field of fields) {
    let value = given[field.name];
    if (value === undefined) {
      undeclared ??= Object.keys(given).filter((key) => !fields.some(({ name }) => name === key));
      const values = new Set(undeclared.filter((key) => fold(key) === fold(field.name)).map((key) => given[key]));
      // Two spellings that disagree make a set, which suits no field.
      value = values.size > 1 ? values : [...values][0];
    }
    // An input that was left empty gives "".
    if (value === undefined || value === null || typeof value === "function" || (value === "" && field.type !== "text"))
      continue;
    const stored = readValue(field, value);
    if (stored === undefined) onMistyped?.(field.name, expectation(field));
    else kept[field.name] = stored;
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
