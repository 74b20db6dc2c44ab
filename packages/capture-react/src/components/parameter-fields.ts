import { type Field, isNumeric, type KindSpec, segmentsOf } from "@overrule/core";
import type { FormField } from "./field-editor.tsx";
import type { DecisionStrings } from "./strings.ts";

export const parseParameter = (field: Field, text: string) =>
  text ? (isNumeric(field) ? Number(text) : text) : undefined;

/** The control for one value of a kind's field. */
export const inputFor = (field: Field, strings: DecisionStrings, rows?: number): FormField => ({
  label: strings.field(field) + (field.currency ? ` (${field.currency})` : ""),
  options:
    field.type === "boolean"
      ? [
          [true, strings.yes],
          [false, strings.no],
        ]
      : field.choices?.map((choice) => [choice, strings.choice(choice)]),
  attributes: {
    rows,
    type: isNumeric(field) ? "number" : field.type,
    step: field.type === "number" ? "any" : undefined,
  },
  parse: (text) => parseParameter(field, text),
});

/** The form for a kind's parameters, in the shape that the host declared: `lines[].sku` is a list of objects. */
export function parameterFields(parameters: readonly Field[], kind: KindSpec, strings: DecisionStrings) {
  function withField(parent: FormField, [segment, ...rest]: string[], field: Field): FormField {
    if (!segment) return inputFor(field, strings, field.name === kind.editable ? 8 : undefined);
    if (segment === "[]") {
      const item = withField(parent.item?.(undefined) ?? { label: "" }, rest, field);
      return { ...parent, item: () => item };
    }
    const child = parent.fields?.[segment] ?? { label: strings.field({ name: segment, type: "text" }) };
    return { ...parent, fields: { ...parent.fields, [segment]: withField(child, rest, field) } };
  }
  return parameters.reduce<FormField>(
    (form, field) => withField(form, field.nested ? segmentsOf(field.name) : [field.name], field),
    { label: "", fields: {} },
  );
}
