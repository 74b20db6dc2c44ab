import {
  type Block,
  type Draft,
  type History,
  MAX_NOTE_LENGTH,
  type NoteFields,
  OverruleError,
  type Replay,
  validateLesson,
} from "@overrule/core";
import { redact } from "@overrule/language/redact";
import { termsOfLesson } from "../../privacy/kept-terms.ts";

/** Redacts a note, whoever wrote it. */
export function admitNote({ kind }: History, lesson: Draft & NoteFields): Draft {
  // A revision may have inherited a level that notes do not allow.
  const unfit = validateLesson(kind, lesson);
  if (unfit)
    throw new OverruleError(422, "invalid_lesson", `lesson.${unfit.part}: ${unfit.problem}`, `lesson.${unfit.part}`);
  const clean = (text: string) =>
    redact(text, [], () => termsOfLesson(kind, lesson))
      .slice(0, MAX_NOTE_LENGTH)
      .replace(/\p{Surrogate}$/u, "");
  const parts = Object.entries(lesson.note).flatMap(([part, text]) => (text ? [[part, clean(text)]] : []));
  return { ...lesson, note: Object.fromEntries(parts) };
}

/** The distiller may propose only what recurs or was taught on purpose. A one-off is not in the history, so it counts for nothing. */
export function blockOnRareNote({ recurrence }: Replay): Block | undefined {
  if (recurrence && (recurrence.conversations > 1 || recurrence.taught > 0)) return undefined;
  return {
    cause: "one_off",
    message: "A learned note needs instructions from two conversations, or one that was taught on purpose.",
  };
}
