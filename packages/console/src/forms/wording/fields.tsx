import { type Draft, editableLabel } from "@overrule/core";
import type { FieldsProps, Form } from "../../editor/form.ts";
import { Labelled } from "../../editor/labelled.tsx";
import { Select } from "../../ui/select.tsx";

const LABELS = { avoid: "Do not write", use: "Write", prose: "Or in your words" };

const withGuidance = (form: Form, guidance: Draft["guidance"]) => ({ ...form, draft: { ...form.draft, guidance } });

/** Turns a lesson into one about wording, and back. */
export function AboutField({ kind, form, onChange }: FieldsProps) {
  const { guidance } = form.draft;
  if (!kind.editable && !guidance) return null;
  return (
    <Labelled label="About">
      <Select
        label="About"
        value={guidance ? "wording" : "decision"}
        options={[
          ["decision", "the decision"],
          ["wording", `the wording of the ${editableLabel(kind)}`],
        ]}
        onChange={(about) => onChange(withGuidance(form, about === "wording" ? {} : undefined))}
      />
    </Labelled>
  );
}

export function WordingFields({ form, onChange }: FieldsProps) {
  const { guidance = {} } = form.draft;
  return (["avoid", "use", "prose"] as const).map((part) => (
    <Labelled key={part} label={LABELS[part]}>
      <input
        className="ovr-input"
        aria-label={LABELS[part]}
        value={guidance[part] ?? ""}
        onChange={(event) => onChange(withGuidance(form, { ...guidance, [part]: event.target.value }))}
      />
    </Labelled>
  ));
}
