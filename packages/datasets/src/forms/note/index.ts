import { type NoteFields, noteSchema } from "@overrule/core";
import { quote } from "@overrule/language";
import type { Exporter } from "../form.ts";

export const note: Exporter<NoteFields> = {
  verb: "answer a request in",
  file: {
    key: "note",
    schema: noteSchema
      .required({ text: true })
      .describe("Advice in prose, and the requests that it is for or not for."),
    mayBeWithheld: true,
  },
  steps: (_kind, lesson) => [`Follow this note, which is advice and lifts no rule: ${quote(lesson.note.text ?? "")}`],
  conditions: ({ note: { when, text = "" } }) => [
    when ? `the request is like this: ${quote(when)}` : `the request bears on this note: ${quote(text)}`,
  ],
  exclusions: (_kind, { note: { whenNot } }) => (whenNot ? [`the request is like this: ${quote(whenNot)}`] : []),
  whyNotExportable: (lesson) => (lesson.note.text ? undefined : "its words were erased"),
  textOf: ({ note: { text, when, whenNot } }) => [text, when, whenNot],
  hintFor: ({ code, message }) =>
    code === "blocked" && message.includes("A learned note")
      ? "To propose the note as your own, add --as NAME."
      : undefined,
  whyNoPairs: "it is a note, and no reply is stored",
};
