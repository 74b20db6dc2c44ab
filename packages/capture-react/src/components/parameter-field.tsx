import { type Field, isNumeric, type Scalar } from "@overrule/core";
import { useId } from "react";
import { useStrings } from "./strings.ts";

const inputName = (field: Field) => `parameter:${field.name}`;

/** The field's value in a submitted form, or undefined where it was left empty. */
export function parameterIn(form: FormData, field: Field) {
  const text = String(form.get(inputName(field)) ?? "");
  if (text === "") return undefined;
  return isNumeric(field) ? Number(text) : field.type === "boolean" ? text === "true" : text;
}

/** The control for one parameter of an action. */
export function ParameterField({ field, value, isDraft }: { field: Field; value?: Scalar; isDraft?: boolean }) {
  const strings = useStrings();
  const id = useId();
  const shared = { id, name: inputName(field), className: "ovr-input", defaultValue: String(value ?? "") };
  const options =
    field.type === "boolean"
      ? [
          ["true", strings.yes],
          ["false", strings.no],
        ]
      : field.choices?.map((choice) => [choice, strings.choice(choice)]);
  return (
    <>
      <label htmlFor={id}>
        {strings.field(field)}
        {field.currency && ` (${field.currency})`}
      </label>
      {options ? (
        <select {...shared}>
          {[["", strings.unset], ...options].map(([option, label]) => (
            <option key={option} value={option}>
              {label}
            </option>
          ))}
        </select>
      ) : isDraft ? (
        <textarea {...shared} rows={8} />
      ) : (
        <input
          {...shared}
          type={isNumeric(field) ? "number" : field.type}
          step={field.type === "number" ? "any" : undefined}
        />
      )}
    </>
  );
}
