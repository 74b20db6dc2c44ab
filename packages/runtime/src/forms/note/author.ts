import type { History, NoteFields, Rows } from "@overrule/core";

/** Lower-case words with a space on each side, so that one text can be looked for in another. */
export const spacedWords = (text: string) =>
  ` ${
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(" ") ?? ""
  } `;

/** The person whose own wording a learned note is, if it is anyone's. Erasing them erases it, even after their message has expired. */
export function authorOfNote(history: History, { note }: NoteFields, evidence: Rows) {
  const words = spacedWords(note.text ?? "");
  const row = evidence.find((one) => spacedWords(history.instructions.get(one)?.text ?? "").includes(words));
  return row === undefined ? null : history.about(row).actor;
}
