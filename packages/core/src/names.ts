import { z } from "zod";

// Postgres cannot store NUL or half of a surrogate pair. An id that holds one is refused, since mending it would
// make it another id.
const UNSTORABLE = /[\0\p{Surrogate}]/u;

/** The name of a kind, fact, choice or step, or an id that the host chose. */
export const nameSchema = z
  .string()
  .min(1)
  .max(256)
  .refine((name) => !UNSTORABLE.test(name), "Must not hold NUL or broken Unicode");

export const scalarSchema = z.union([z.string(), z.number(), z.boolean()]);
export type Scalar = z.infer<typeof scalarSchema>;

/** "lateDeliveries" and "late_deliveries" both read "late deliveries". */
export const inWords = (name: string) =>
  name
    .replace(/(\p{Ll})(\p{Lu}|\d)|(\d)(\p{Lu})/gu, "$1$3 $2$4")
    .replace(/(\p{Lu})(\p{Lu}\p{Ll})/gu, "$1 $2")
    .replaceAll("_", " ")
    .replace(/\p{Lu}\p{Ll}+/gu, (word) => word.toLowerCase());

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;

const listFormats: Partial<Record<"and" | "or", Intl.ListFormat>> = {};

export function listed(items: readonly string[], joiner: "and" | "or") {
  listFormats[joiner] ??= new Intl.ListFormat("en", { type: joiner === "and" ? "conjunction" : "disjunction" });
  return listFormats[joiner].format(items);
}

/** Any object, passed on as it is, for `minimize` to pick from. `z.record` would copy it field by field. */
export const anyObjectSchema = z
  .unknown()
  .refine((value) => typeof value === "object" && value !== null && !Array.isArray(value), "Expected an object")
  .meta({ type: "object" }) as z.ZodType<Record<string, unknown>, Record<string, unknown>>;
