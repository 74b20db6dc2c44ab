import { displayValue, type Field, isNumeric } from "@overrule/core";
import { useId } from "react";
import { Select } from "../ui/select.tsx";
import { choicesOf, readValue } from "./typed.ts";

/** The input that suits a field's type. It holds text, so that nothing half typed is lost. */
export function ValueInput({
  field,
  label,
  text,
  empty = "Choose…",
  unit,
  onChange,
}: {
  field: Field;
  label: string;
  text: string;
  /** What having no value is called. */
  empty?: string;
  /** The words after the input, such as "days ago". */
  unit?: string;
  onChange: (text: string) => void;
}) {
  const id = useId();
  if (field.type === "boolean" || (field.type === "choice" && !field.open)) {
    const options =
      field.type === "boolean"
        ? ([
            ["true", "yes"],
            ["false", "no"],
          ] as const)
        : choicesOf(field);
    return <Select label={label} value={text} options={[["", empty], ...options]} onChange={onChange} />;
  }
  const { value, problem } = text.trim() === "" ? {} : readValue(field, text);
  const isDay = field.type === "date" && !field.time;
  const echo = typeof value === "number" && displayValue(field, value);
  return (
    <span className="ovr-value">
      <input
        className="ovr-input"
        type={isDay ? "date" : "text"}
        max={isDay ? "9999-12-31" : undefined}
        data-number={isNumeric(field) || undefined}
        list={field.choices && `${id}-choices`}
        placeholder={field.time ? "YYYY-MM-DD HH:MM" : field.choices && "Choose or type…"}
        autoComplete="off"
        aria-label={label}
        aria-invalid={problem !== undefined}
        aria-describedby={id}
        value={text}
        // The percent sign is on the page already.
        onChange={({ target }) => onChange(unit?.startsWith("%") ? target.value.replace("%", "") : target.value)}
      />
      {unit && <span>{unit}</span>}
      {field.choices && (
        <datalist id={`${id}-choices`}>
          {field.choices.map((choice) => (
            <option key={choice} value={choice} />
          ))}
        </datalist>
      )}
      <span id={id} className={problem ? "ovr-wrong" : "ovr-muted"}>
        {problem ?? (echo && echo !== text.trim() && `= ${echo}`)}
      </span>
    </span>
  );
}
