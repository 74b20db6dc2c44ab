import {
  isFor,
  isRecalledByRequest,
  type KindSpec,
  type Recall,
  type RecallContext,
  type Version,
  withNotes,
} from "@overrule/core";
import { createNoteIndex, vocabularyFor } from "@overrule/language/reading";

/** Adds a folder's notes to a recall. With no server there is no embedding model and no evidence, so their words decide. */
export function createOfflineNotes(kind: KindSpec, lessons: readonly Version[]) {
  const notes = new Map(lessons.filter(isRecalledByRequest).map((lesson) => [lesson.id, lesson]));
  if (notes.size === 0) return (recall: Recall) => recall;
  const index = createNoteIndex(
    vocabularyFor(kind.languages),
    [...notes].map(([id, { note }]) => ({ id, note: { text: `${note?.text} ${note?.when ?? ""}` }, requests: [] })),
  );
  const lessonOf = (id: string) => notes.get(id) as Version;
  return (recall: Recall, asking: RecallContext, request?: string): Recall => {
    if (!request) return { ...recall, hasNotes: true };
    const matches = index.rank({ text: request }, (id) => isFor(lessonOf(id), asking));
    const found = matches.map(({ id, why }) => ({ lesson: lessonOf(id), why }));
    return { ...withNotes(kind, recall, found, asking), hasNotes: true, notesComparedBy: "words" };
  };
}
