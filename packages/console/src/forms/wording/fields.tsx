import type { Draft } from "@overrule/core";
import type { FieldsProps, Form } from "../../editor/form.ts";
import { Labelled } from "../../editor/labelled.tsx";

const LABELS = { avoid: "Do not write", use: "Write", prose: "Or in your words" };

const withGuidance = (form: Form, guidance: Draft["guidance"]) => ({ ...form, draft: { ...form.draft, guidance } });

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
