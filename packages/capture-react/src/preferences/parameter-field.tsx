import type { Field, Scalar } from "@overrule/core";
import { FieldEditor } from "../components/field-editor.tsx";
import { inputFor, parseParameter } from "../components/parameter-fields.ts";
import { useStrings } from "../components/strings.ts";

const inputName = (field: Field) => `parameter:${field.name}`;

/** The field's value in a submitted form, or undefined where it was left empty. */
export function parameterIn(form: FormData, field: Field) {
  const text = String(form.get(inputName(field)) ?? "");
  return text && field.type === "boolean" ? text === "true" : parseParameter(field, text);
}

/** The control for one value, in a form that is read with `parameterIn`. */
export function ParameterField({ field, value }: { field: Field; value?: Scalar }) {
  const input = inputFor(field, useStrings());
  const attributes = { ...input.attributes, name: inputName(field) };
  return <FieldEditor field={{ ...input, attributes }} value={value} onChange={() => {}} />;
}
