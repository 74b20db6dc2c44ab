import { z } from "zod";
import { draftSchema } from "../lesson/lesson.ts";
import { nameSchema } from "../names.ts";

export const MAX_FLAGGED = 20;

/**
 * Something for a person to look at, as a proposer reports it. The runtime checks it and puts it into words.
 * - `blocked`: corrections that no lesson may come from.
 * - `disagreement`: cases that people decide in opposite ways. `lesson` is what one side does.
 * - `ambiguous`: corrections that nothing explains.
 */
export const flagInputSchema = z.object({
  type: z.enum(["blocked", "disagreement", "ambiguous"]),
  lesson: draftSchema.optional(),
  count: z.int32().positive(),
  traceIds: z.array(nameSchema).min(1).max(MAX_FLAGGED),
});
export type FlagInput = z.infer<typeof flagInputSchema>;

export const flagSchema = z.object({
  /** The runtime raises `undeclared` by itself, where unexplained corrections keep mentioning the same thing. */
  type: z.enum([...flagInputSchema.shape.type.options, "undeclared"]),
  id: z.string(),
  kind: z.string(),
  cause: z.enum([
    "protected_trait",
    "limit",
    "identifier",
    "free_text",
    "judged_fact",
    "one_off",
    "people_disagree",
    "unexplained",
    "undeclared_fact",
  ]),
  message: z.string(),
  /** How many decisions are behind it. */
  count: z.int(),
  at: z.string(),
});
export type Flag = z.infer<typeof flagSchema>;
