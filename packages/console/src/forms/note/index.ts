import { onOneLine } from "@overrule/language";
import type { Editor } from "../form.ts";
import { NoteDetails } from "./details.tsx";
import { NoteInputs } from "./fields.tsx";

export const note: Editor = {
  topic: { label: () => "a note in your own words", isOffered: () => true, blank: { note: {} } },
  Fields: NoteInputs,
  Details: NoteDetails,
  read(_kind, { draft }) {
    const typed = Object.entries(draft.note ?? {}).map(([part, words]) => [part, onOneLine(words)]);
    const given = Object.fromEntries(typed.filter(([, words]) => words !== ""));
    return {
      advice: {
        note: given,
        trigger: [],
        exceptions: [],
        action: { decision: null },
        steps: [],
        avoid: { tools: [], decisions: [] },
        overrides: [],
        level: "advise",
      },
      problems: given.text ? [] : ["Write the note."],
    };
  },
};
