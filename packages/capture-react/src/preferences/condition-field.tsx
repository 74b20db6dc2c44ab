import { type Condition, type Field, factNamed, isNumeric, type KindSpec } from "@overrule/core";
import { ParameterField, parameterIn } from "../components/parameter-field.tsx";
import { useAllStrings } from "./strings.ts";

/** A condition in a form, under a name of its own. One that was just added has no value yet. */
export type Slot = Pick<Condition, "fact" | "op"> & { name: string; value?: string | number | boolean | string[] };

const hasChoices = ({ op }: Slot) => op === "in" || op === "notIn";
const asksForValue = ({ op }: Slot) => op !== "missing" && op !== "present";

/** The questions that can be asked of a fact here. */
export function operatorsFor(field: Field): Condition["op"][] {
  if (isNumeric(field) || field.type === "date") return ["atLeast", "atMost"];
  if (field.type === "boolean") return ["is"];
  return field.choices?.length ? ["in"] : [];
}

/** The slot's condition in a submitted form, or none where it was left empty or its fact is gone. */
export function conditionIn(form: FormData, kind: KindSpec, slot: Slot): Condition[] {
  const { fact, op, name } = slot;
  const field = factNamed(kind, fact);
  if (!field) return [];
  if (!asksForValue(slot)) return form.has(name) ? [{ fact, op } as Condition] : [];
  const value = hasChoices(slot)
    ? form.has(name)
      ? form.getAll(name)
      : undefined
    : parameterIn(form, { ...field, name });
  return value === undefined ? [] : [{ fact, op, value } as Condition];
}

export function ConditionField({ kind, slot }: { kind: KindSpec; slot: Slot }) {
  const strings = useAllStrings();
  const field = factNamed(kind, slot.fact);
  if (!field) return null;
  const { name, op, value } = slot;
  const title = strings.condition(field, op);
  const tick = (label: string, checked: boolean, choice?: string) => (
    <label key={choice} className="ovr-check">
      <input type="checkbox" name={name} value={choice ?? ""} defaultChecked={checked} />
      {label}
    </label>
  );
  if (!asksForValue(slot)) return tick(title, true);
  if (!hasChoices(slot))
    return <ParameterField field={{ ...field, name, title, judged: undefined }} value={[value].flat()[0]} />;
  const chosen = Array.isArray(value) ? value : [];
  return (
    <fieldset>
      <legend>{title}</legend>
      {[...new Set([...(field.choices ?? []), ...chosen])].map((choice) =>
        tick(strings.choice(choice), chosen.includes(choice), choice),
      )}
    </fieldset>
  );
}
