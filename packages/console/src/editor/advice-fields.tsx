import { formOf } from "@overrule/core";
import { editorOf, TOPICS } from "../forms/index.ts";
import { Select } from "../ui/select.tsx";
import type { FieldsProps } from "./form.ts";
import { Labelled } from "./labelled.tsx";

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

/** Turns a lesson about the decision into one about another topic, and back. */
function AboutField({ kind, form, onChange }: FieldsProps) {
  const current = TOPICS.find(({ name }) => name === formOf(form.draft));
  const offered = TOPICS.filter((topic) => topic === current || topic.isOffered(kind));
  if (offered.length === 0) return null;
  function choose(chosen: string) {
    const dropped = Object.fromEntries(Object.keys(current?.blank ?? {}).map((field) => [field, undefined]));
    onChange({ ...form, draft: { ...form.draft, ...dropped, ...TOPICS.find(({ name }) => name === chosen)?.blank } });
  }
  return (
    <Labelled label="About">
      <Select
        label="About"
        value={current?.name ?? "decision"}
        options={[["decision", "the decision"], ...offered.map(({ name, label }) => [name, label(kind)] as const)]}
        onChange={choose}
      />
    </Labelled>
  );
}
