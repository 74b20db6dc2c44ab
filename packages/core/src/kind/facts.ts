import { z } from "zod";
import { nameSchema, sameValue, type Value, valueSchema } from "../names.ts";

export const factsSchema = z.record(z.string(), valueSchema);
/** Flat: a nested value is under its path, such as `order.items[].price`. */
export type Facts = Record<string, Value>;

export const actionSchema = z.object({ decision: nameSchema }).catchall(valueSchema);
export type Action = z.infer<typeof actionSchema>;

/** Compares two actions, ignoring any parameter that only one of them has. */
export function sameAction(a: Action, b: Action) {
  for (const name in a) if (b[name] !== undefined && !sameValue(a[name], b[name])) return false;
  return true;
}
