import { type Condition, type Field, factLabel, factNamed, isNumeric, type KindSpec } from "@overrule/core";
import { problemWith, type Reading, readValue, textOf } from "./typed.ts";

/** A condition while it is being typed. */
export interface Row {
  key: number;
  fact: string;
  op: Condition["op"];
  text: string;
  picked: string[];
}

const BY_TYPE = {
  number: { atLeast: "is at least", above: "is above", atMost: "is at most", below: "is below" },
  date: { atLeast: "is on or after", above: "is after", atMost: "is on or before", below: "is before" },
  choice: { in: "is one of", notIn: "is none of" },
  boolean: { is: "is" },
  text: {},
};

export const opsFor = ({ type }: Field) =>
  Object.entries({ ...BY_TYPE[type === "integer" ? "number" : type], present: "is known", missing: "is missing" }) as [
    Row["op"],
    string,
  ][];

export const newKey = Math.random;

export const rowFor = (field: Field): Row => ({
  key: newKey(),
  fact: field.name,
  op: opsFor(field)[0]?.[0] ?? "present",
  text: "",
  picked: [],
});

/** A threshold on a count may lie between two whole numbers. */
export const boundOf = (field: Field): Field => (isNumeric(field) ? { ...field, type: "number" } : field);

export function rowOf(kind: KindSpec, condition: Condition): Row {
  const { fact, op } = condition;
  const field = factNamed(kind, fact);
  if (field && !opsFor(field).some(([one]) => one === op)) return rowFor(field);
  const value = "value" in condition ? condition.value : "";
  const [text, picked] = Array.isArray(value) ? ["", value] : [textOf(field, value), []];
  return { key: newKey(), fact, op, text, picked };
}

export function readRow(kind: KindSpec, { fact, op, text, picked }: Row): Reading<Condition> {
  const [field, label] = [factNamed(kind, fact), factLabel(kind, fact)];
  if (!field) return { problem: `“${label}” is no longer a fact. Choose another, or remove the condition.` };
  if (op === "missing" || op === "present") return { value: { fact, op } };
  if (op === "in" || op === "notIn")
    return picked.length > 0
      ? { value: { fact, op, value: picked } }
      : { problem: `For “${label}”: tick at least one.` };
  const { value, problem } = readValue(boundOf(field), text);
  return problem ? problemWith(label, problem) : { value: { fact, op, value } as Condition };
}
