import { z } from "zod";

// Postgres cannot store NUL or a lone surrogate. An id that holds one is refused, since repairing it would change the
// id.
const UNSTORABLE = /[\0\p{Surrogate}]/u;

/** The name of a kind, fact, choice or step, or an id that the host chose. */
export const nameSchema = z
  .string()
  .min(1)
  .max(256)
  .refine((name) => !UNSTORABLE.test(name), "Must not hold NUL or broken Unicode");

/** The value if `nameSchema` takes it. A page reads names with this, which is smaller and quicker than the schema. */
export const asName = (value: unknown) =>
  typeof value === "string" && /^[^\0\p{Surrogate}]{1,256}$/u.test(value) ? value : undefined;

export const scalarSchema = z.union([z.string(), z.number(), z.boolean()]);
export type Scalar = z.infer<typeof scalarSchema>;

/** A value for each item of a list, in order, and null for an item that lacks it. */
export type List = (Scalar | null)[];

export const valueSchema = z.union([z.string(), z.number(), z.boolean(), z.array(scalarSchema.nullable())]);
export type Value = Scalar | List;

const sorted = (list: List) => JSON.stringify(list.map((item) => JSON.stringify(item)).sort());

/** Two lists with the same items are the same, in whatever order. */
export const sameValue = (a: Value | undefined, b: Value | undefined) =>
  a === b || (Array.isArray(a) && Array.isArray(b) && a.length === b.length && sorted(a) === sorted(b));

/** Any object, passed on as it is, for `minimize` to pick from. `z.record` would copy it field by field. */
export const anyObjectSchema = z
  .unknown()
  .refine((value) => typeof value === "object" && value !== null && !Array.isArray(value), "Expected an object")
  .meta({ type: "object" }) as z.ZodType<Record<string, unknown>, Record<string, unknown>>;
