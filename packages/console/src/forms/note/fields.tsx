import { MAX_NOTE_LENGTH } from "@overrule/core";
import type { FieldsProps } from "../../editor/form.ts";
import { Labelled } from "../../editor/labelled.tsx";

const PARTS = [
  { part: "text", label: "Note", hint: "What the agent should do, as you would tell a colleague." },
  { part: "when", label: "When", hint: "The requests that it is for. Recall finds the note by these words too." },
  { part: "whenNot", label: "When not", hint: "Optional. The agent reads it with the note." },
] as const;

export function NoteInputs({ form, onChange }: FieldsProps) {
  const { note = {} } = form.draft;
  return PARTS.map(({ part, label, hint }) => (
    <Labelled key={part} label={label} hint={hint}>
      <textarea
        className="ovr-input"
        aria-label={label}
        rows={part === "text" ? 3 : 2}
        maxLength={MAX_NOTE_LENGTH}
        value={note[part] ?? ""}
        onChange={({ target }) =>
          onChange({ ...form, draft: { ...form.draft, note: { ...note, [part]: target.value } } })
        }
      />
    </Labelled>
  ));
}
