import { z } from "zod";
import { nameSchema } from "../names.ts";

export const FIELD_PARTS = ["fact", "argument"] as const;
export type FieldPart = (typeof FIELD_PARTS)[number];

const STORED = ["boolean", "number", "date", "closed_set", "id"] as const;
const NOT_STORED = [
  "undecided",
  "open_set",
  "free_text",
  "personal_name",
  "personal_values",
  "protected",
  "over_limit",
  "dropped",
] as const;
export type NotStored = (typeof NOT_STORED)[number];

/** A discovered field, and whether its values are stored. */
export const cataloguedFieldSchema = z.object({
  part: z.enum(FIELD_PARTS),
  name: nameSchema,
  stored: z.boolean(),
  why: z.enum([...STORED, ...NOT_STORED]),
  /** `why` as a sentence. */
  explanation: z.string(),
  choices: z.array(z.string()).optional(),
  /** The active and proposed lessons that read or set it. */
  lessons: z.array(z.string()),
});
export type CataloguedField = z.infer<typeof cataloguedFieldSchema>;

/** What the runtime remembers of a field or a tool. It holds counts and short hashes, and never a value. */
export interface FieldRecord {
  /** For a field, its values by type. For a tool, its calls by argument. Counting stops after the first few hundred. */
  counts: Record<string, number>;
  /** How many traces those counts are from. */
  seen: number;
  /** Why its values are not stored. Once set, it is permanent. */
  refused?: NotStored;
  /**
   * For each string that is not yet a choice, keyed by its hash: its count, and hashes of the first cases that had it.
   */
  candidates?: Record<string, { count: number; cases: string[] }>;
  /** Hashes of the cases that had the field. Kept only while the field's name is itself stored as a hash. */
  cases?: string[];
}
