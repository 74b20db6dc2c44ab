import { type ChangeEvent, type InputHTMLAttributes, useId, useState } from "react";
import { Button } from "./button.tsx";
import { useStrings } from "./strings.ts";

/** One part of a form: an object with `fields`, a list with an `item`, or else a single value. */
export interface FormField {
  label: string;
  fields?: Record<string, FormField>;
  item?: (value: unknown) => FormField;
  /** Each choice, with its label. */
  options?: readonly (readonly [value: unknown, label: string])[];
  /** `rows` makes it a text area. */
  attributes?: InputHTMLAttributes<HTMLElement> & { rows?: number };
  /** The value of the text that was typed. */
  parse?(text: string, input: HTMLInputElement): unknown;
}

interface Props {
  field: FormField;
  value: unknown;
  onChange(value: unknown): void;
}

/** Edits a value of any shape. A part that the person does not touch stays exactly as it was. */
export function FieldEditor({ field, value, onChange }: Props) {
  const strings = useStrings();
  const id = useId();
  // Inputs keep their own text, so a list's items are mounted anew when one is removed.
  const [removals, setRemovals] = useState(0);
  const { label, fields, item, options, attributes, parse } = field;

  if (fields || item) {
    const items = Array.isArray(value) ? value : [];
    const button = (text: string, name: string, onClick: () => void) => (
      <Button
        className="ovr-link"
        aria-label={`${text}: ${name}`}
        onClick={({ currentTarget }) => {
          currentTarget.closest("fieldset")?.focus();
          onClick();
        }}
      >
        {text}
      </Button>
    );
    const parts = Object.entries(fields ?? {}).map(([key, part]) => (
      <FieldEditor
        key={key}
        field={part}
        value={(value as Record<string, unknown> | undefined)?.[key]}
        onChange={(next) => onChange({ ...(value as object), [key]: next })}
      />
    ));
    if (!label) return parts;
    return (
      <fieldset className="ovr-group" tabIndex={-1}>
        <legend>{label}</legend>
        {parts}
        {item &&
          items.map((one, index) => {
            const name = `${label} ${index + 1}`;
            return (
              <div key={`${removals}:${index}`}>
                <FieldEditor
                  field={{ ...item(one), label: name }}
                  value={one}
                  onChange={(next) => onChange(items.with(index, next))}
                />
                {button(strings.remove, name, () => {
                  setRemovals(removals + 1);
                  onChange(items.toSpliced(index, 1));
                })}
              </div>
            );
          })}
        {item && button(strings.add, label, () => onChange([...items, item(undefined).fields && {}]))}
      </fieldset>
    );
  }

  function read({ target }: ChangeEvent<HTMLInputElement & HTMLSelectElement & HTMLTextAreaElement>) {
    onChange(options?.find(([option]) => `${option}` === target.value)?.[0] ?? parse?.(target.value, target));
  }
  const Control = options ? "select" : attributes?.rows ? "textarea" : "input";
  return (
    <>
      <label htmlFor={id}>{label}</label>
      <Control id={id} className="ovr-input" defaultValue={`${value ?? ""}`} onChange={read} {...attributes}>
        {options &&
          [["", strings.unset] as const, ...options].map(([option, text]) => (
            <option key={`${option}`} value={`${option}`}>
              {text}
            </option>
          ))}
      </Control>
    </>
  );
}
