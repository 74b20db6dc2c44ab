import { editorOf } from "../forms/index.ts";
import { AboutField } from "../forms/wording/fields.tsx";
import type { FieldsProps } from "./form.ts";

/** What the lesson tells the agent to do. */
export function AdviceFields(props: FieldsProps) {
  const { Fields } = editorOf(props.form.draft);
  return (
    <fieldset>
      <legend>Do</legend>
      <AboutField {...props} />
      <Fields {...props} />
    </fieldset>
  );
}
