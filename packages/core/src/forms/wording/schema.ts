import { phraseOf, stretchesOf } from "@overrule/language";
import { z } from "zod";

export const MAX_PHRASE_WORDS = 12;

const phrase = z
  .string()
  .trim()
  .max(200)
  .refine(
    (text) =>
      /^[^"“”\p{Cc}\p{Surrogate}]+$/u.test(text) && stretchesOf(`a ${text.replace(/[.!?]$/, "")} a`).length === 1,
    "Write a few plain words from one sentence, with no quotation marks",
  )
  .refine(
    (text) => phraseOf(text).split(" ").length <= MAX_PHRASE_WORDS,
    `A phrase has at most ${MAX_PHRASE_WORDS} words`,
  );

/**
 * How to write a kind's draft: a phrase to avoid, one to use, one for the other, or prose. These words are stored
 * apart from the version, so that erasure can clear them, which leaves the object empty.
 */
export const guidanceSchema = z.object({
  avoid: phrase.optional(),
  use: phrase.optional(),
  prose: z
    .string()
    .trim()
    .min(1)
    .max(300)
    .regex(/^[^\p{Cc}\p{Zl}\p{Zp}\p{Surrogate}]+$/u, "Write it on one line")
    .optional(),
});
export type Guidance = z.infer<typeof guidanceSchema>;
export type WordingFields = { guidance: Guidance };
