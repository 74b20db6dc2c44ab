import { z } from "zod";

export const MOST_CHANGES = 20;
export const LONGEST_PASSAGE = 400;

const passage = z.string().max(LONGEST_PASSAGE);
/** Tells two texts apart, and is too short to confirm a guess at either. */
const mark = z.string().regex(/^[0-9a-z]{1,4}$/);

/** All that a trace holds of the agent's draft. */
export const draftedSchema = z.object({
  mark,
  /** By the mark of each phrase that a lesson spoke of at the time: whether the draft held it. */
  phrases: z
    .record(mark, z.boolean())
    .refine((phrases) => Object.keys(phrases).length <= 500, "Too many phrases")
    .optional(),
});
export type Drafted = z.infer<typeof draftedSchema>;

/** All that a trace holds of the person's text. */
export const editSchema = z.object({
  mark,
  /** The mark of the draft that it was compared with. This and `size` are absent where no draft was at hand. */
  of: mark.optional(),
  /** The share of both texts' words that changed, from 0 to 1. Typos count for nothing. */
  size: z.number().min(0).max(1).optional(),
  changes: z.array(z.object({ before: passage, removed: passage, added: passage, after: passage })).max(MOST_CHANGES),
  /** Some changed words were left out, so that the text is not kept whole. */
  partial: z.boolean().optional(),
});
export type Edit = z.infer<typeof editSchema>;
export type Change = Edit["changes"][number];
