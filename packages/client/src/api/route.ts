import type { Role } from "@overrule/core";
import { GROUNDS, nameSchema } from "@overrule/core";
import { z } from "zod";

/** One schema covers a route's path, query and body. `admin` may call every route. */
export const route = <Input extends z.ZodObject, Output extends z.ZodType>(
  summary: string,
  roles: Role[],
  input: Input,
  output: Output,
) => ({ summary, roles, input, output });

export const nothing = z.object({});
export const queryNumber = z.coerce.number<number>().int();
export const versionPath = z.object({ id: nameSchema, version: queryNumber.min(1).max(2 ** 31 - 1) });
export const numberedCursor = z
  .string()
  .regex(/^\d{1,15}$/, "Pass the `next` of the page before")
  .optional();
const time = z.iso.datetime({ offset: true }).refine((at) => at >= "1900" && at < "9999", "Must be a time since 1900");
/** A half-open time range: `from` is inclusive and `until` is exclusive. */
export const period = { from: time.optional(), until: time.optional() };
/** The person that a key acts for. A session always acts for its own person. */
export const as = nameSchema.optional();
/** The lesson's `state` as the reviewer saw it. If it has changed since, nothing is applied. */
export const ifState = nameSchema.optional();
export const grounds = z.enum(GROUNDS);
