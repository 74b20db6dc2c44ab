import type { Value } from "../names.ts";
import { segmentsOf } from "./path.ts";
import type { Field } from "./spec.ts";

function withValue(held: unknown, [segment, ...rest]: string[], value: Value | null): unknown {
  if (segment === undefined) return value;
  if (segment === "[]") {
    const items = Array.isArray(held) ? held : [];
    const values = [value].flat().map((item, index) => withValue(items[index], rest, item));
    return [...values, ...items.slice(values.length)];
  }
  const object = { ...(held as Record<string, unknown>) };
  if (value === null) return object;
  return { ...object, [segment]: withValue(Object.hasOwn(object, segment) ? object[segment] : undefined, rest, value) };
}

/**
 * Flat values in the shape that the host declared: `{ "items[].sku": ["a"] }` gives `{ items: [{ sku: "a" }] }`.
 * A list within a list stays flat, because its items are stored without the outer item that they belong to.
 */
export function nest(fields: readonly Field[], flat: Readonly<Record<string, unknown>>) {
  if (!fields.some((field) => field.nested)) return flat;
  let nested: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(flat)) {
    const isPath = fields.some((field) => field.name === name && field.nested) && name.split("[]").length <= 2;
    if (isPath && value !== undefined) nested = withValue(nested, segmentsOf(name), value as Value) as typeof nested;
    else nested = { ...nested, [name]: value };
  }
  return nested;
}
