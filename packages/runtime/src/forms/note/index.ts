import type { NoteFields } from "@overrule/core";
import { lessonVersions } from "@overrule/db";
import { eq } from "drizzle-orm";
import type { FormHandler } from "../form.ts";
import { admitNote, blockOnRareNote } from "./admit.ts";
import { authorOfNote } from "./author.ts";
import { findCopiedNotes } from "./copied-words.ts";

export const note: FormHandler<NoteFields> = {
  // Other proposals may contradict it.
  relatedVersions: () => eq(lessonVersions.status, "proposed"),
  admit: admitNote,
  citesEvidence: true,
  blockOnLearned: blockOnRareNote,
  authorOf: authorOfNote,
  erasable: {
    textOf: (lesson) => lesson.note,
    withText: (lesson, text) => ({ ...lesson, note: text }),
    findCopies: findCopiedNotes,
  },
};
