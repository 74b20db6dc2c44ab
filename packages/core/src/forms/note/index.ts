import type { LessonForm } from "../form.ts";
import { noteContradicts } from "./contradiction.ts";
import { describeNote, diagnoseNote } from "./describe.ts";
import { guardNote } from "./guard.ts";
import { replayNote } from "./replay.ts";
import type { NoteFields } from "./schema.ts";
import { validateNote } from "./validate.ts";

/** A lesson in prose, learned from what people tell the agent. It only advises. */
export const note: LessonForm<NoteFields> = {
  affectsAction: false,
  validate: validateNote,
  guard: guardNote,
  describe: describeNote,
  diagnose: diagnoseNote,
  adviceKey: (lesson) => lesson.note.text,
  contradicts: noteContradicts,
  conflict: () => undefined,
  replay: replayNote,
};
