import type { Field } from "./spec.ts";

/** Whether a field holds a value for each item of a list. */
export const isList = (field: Field) => field.derived?.isList ?? (!!field.nested && field.name.includes("[]"));

/** The innermost list on a path: `order.items[]` for `order.items[].price`. */
export const listPathOf = (path: string) => path.slice(0, path.lastIndexOf("[]") + 2);

/** `["order", "items", "[]", "price"]` for `order.items[].price`. */
export const segmentsOf = (path: string) => path.split(/\.|(?=\[\])/);
