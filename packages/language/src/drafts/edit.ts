import { z } from "zod";

export const MAX_CHANGES = 20;
export const MAX_PASSAGE_LENGTH = 400;

const passage = z.string().max(MAX_PASSAGE_LENGTH);
/**
 * A short hash of a text. It distinguishes two texts, but is too short to confirm a guess at
 * either.
 */
const mark = z.string().regex(/^[0-9a-z]{1,4}$/);

/** All that a trace stores about the agent's draft. */
export const draftedSchema = z.object({
  mark,
  /**
   * Whether the draft contained each phrase that a lesson used at the time, keyed by the phrase's
   * mark.
   */
  phrases: z
    .record(mark, z.boolean())
    .refine((phrases) => Object.keys(phrases).length <= 500, "Too many phrases")
    .optional(),
});
export type Drafted = z.infer<typeof draftedSchema>;

/** All that a trace stores about the person's text. */
export const editSchema = z.object({
  mark,
  /**
   * The mark of the draft that it was compared with. This and `size` are absent if no draft was
   * available.
   */
  of: mark.optional(),
  /** The share of both texts' words that changed, from 0 to 1. Typos count for nothing. */
  size: z.number().min(0).max(1).optional(),
  changes: z.array(z.object({ before: passage, removed: passage, added: passage, after: passage })).max(MAX_CHANGES),
  /** Some changed words were left out, so that the text is not kept whole. */
  partial: z.boolean().optional(),
});
export type Edit = z.infer<typeof editSchema>;
export type Change = Edit["changes"][number];
