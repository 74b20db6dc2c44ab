import {
  boundOf,
  type Condition,
  type ConditionRow,
  type Field,
  inputFor,
  isNumeric,
  type KindSpec,
  type Notation,
  readRow,
  rowOf,
} from "@overrule/core";
import { ParameterField, parameterIn } from "./parameter-field.tsx";
import { useAllStrings } from "./strings.ts";

/** The browser has validated its own inputs, and gives numbers in one notation whatever the language. */
export const NATIVE: Notation = {
  read: (field, text) => ({
    value: isNumeric(field) ? Number(text) : field.type === "boolean" ? text === "true" : text,
  }),
  write: (_, value) => String(value),
};

export const textIn = (form: FormData, name: string) => String(parameterIn(form, { name, type: "text" }) ?? "");

const TYPES: Record<string, Field["type"]> = { number: "number", string: "date", object: "choice" };

export type Row = ConditionRow & { field: Field };

/** A derived or a removed fact is not among the kind's, and the parser is too large for a page, so its value gives its type. */
export function openRow(kind: KindSpec, condition: Condition): Row {
  const value = "value" in condition && condition.value;
  const type = TYPES[typeof value] ?? "boolean";
  const field = kind.facts.find(({ name }) => name === condition.fact) ?? { name: condition.fact, type };
  return { ...rowOf(field, condition, NATIVE), field };
}

/** The row's condition in a submitted form, or none where it was left empty. */
export function conditionIn(form: FormData, row: Row): Condition[] {
  const name = String(row.key);
  const typed = { ...row, text: textIn(form, name), picked: form.getAll(name).map(String) };
  const { value } = readRow(row.field, typed, NATIVE);
  return value && (typed.text || form.has(name)) ? [value] : [];
}

export function ConditionField({ row }: { row: Row }) {
  const strings = useAllStrings();
  const { field, op, text, picked } = row;
  const [name, title, input] = [String(row.key), strings.condition(field, op), inputFor(op)];
  const tick = (label: string, checked: boolean, choice?: string) => (
    <label key={choice} className="ovr-check">
      <input type="checkbox" name={name} value={choice ?? ""} defaultChecked={checked} />
      {label}
    </label>
  );
  if (input === "none") return tick(title, true);
  if (input === "value")
    return <ParameterField field={{ ...boundOf(field), name, title, judged: undefined }} value={text} />;
  return (
    <fieldset>
      <legend>{title}</legend>
      {[...new Set([...(field.choices ?? []), ...picked])].map((choice) =>
        tick(strings.choice(choice), picked.includes(choice), choice),
      )}
    </fieldset>
  );
}
