import { z } from "zod";

export * from "./comparison.ts";

export const MAX_NOTE_LENGTH = 500;

const line = z
  .string()
  .trim()
  .min(1)
  .max(MAX_NOTE_LENGTH)
  .regex(/^[^\p{Cc}\p{Zl}\p{Zp}\p{Surrogate}]+$/u, "Write it on one line");

/** A lesson in prose. These words are stored apart from the version, so that erasure can clear them, which leaves `{}`. */
export const noteSchema = z.strictObject({
  /** What the agent should do. */
  text: line.optional(),
  /** The requests that it is for. */
  when: line.optional(),
  /** The requests that it is not for. */
  whenNot: line.optional(),
});
export type Note = z.infer<typeof noteSchema>;
export type NoteFields = { note: Note };
