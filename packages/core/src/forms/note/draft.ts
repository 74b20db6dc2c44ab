import { type Draft, draftSchema } from "../../lesson/lesson.ts";
import type { Note } from "./schema.ts";

/** The lesson that holds a note and nothing else, for everyone. */
export const noteDraft = (note: Note): Draft => draftSchema.parse({ trigger: [], action: { decision: null }, note });
