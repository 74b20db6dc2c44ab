import type { Action } from "../kind/facts.ts";
import { isNumeric, type KindSpec } from "../kind/spec.ts";

/** What a trace keeps of a first attempt's parameters: numbers, booleans and known choices, and never text or ids. */
export function firstAttemptValues(kind: KindSpec, proposed: Record<string, unknown>) {
  const kept = kind.parameters.flatMap((field) => {
    const value = Object.hasOwn(proposed, field.name) ? proposed[field.name] : undefined;
    const fits =
      (typeof value === "number" && isNumeric(field)) ||
      (typeof value === "boolean" && field.type === "boolean") ||
      (typeof value === "string" && field.choices?.includes(value));
    return fits && !field.token ? [[field.name, value]] : [];
  });
  return Object.fromEntries(kept) as Omit<Action, "decision">;
}
