// How a condition is edited, in the console and in `<MyData>` alike.
import type { Condition } from "../condition/condition.ts";
import { labelOf } from "../kind/label.ts";
import { isList } from "../kind/path.ts";
import { type Field, isNumeric, type KindSpec } from "../kind/spec.ts";
import { type Notation, type Parsed, problemWith } from "./notation.ts";

/** A condition while it is being typed. */
export interface ConditionRow {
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

/** The comparisons that suit a fact, each with its words. */
export const opsFor = ({ type }: Field) =>
  Object.entries({ ...BY_TYPE[type === "integer" ? "number" : type], present: "is known", missing: "is missing" }) as [
    ConditionRow["op"],
    string,
  ][];

/** The type of input that an operator needs. */
export const inputFor = (op: Condition["op"]) =>
  op === "in" || op === "notIn" ? "choices" : op === "missing" || op === "present" ? "none" : "value";

/** No condition may read free text, an id or a whole list. */
export const usableFacts = (kind: KindSpec) =>
  kind.facts.filter((field) => field.type !== "text" && !field.token && !isList(field));

export const newKey = () => Math.random();

export const rowFor = (field: Field): ConditionRow => ({
  key: newKey(),
  fact: field.name,
  op: opsFor(field)[0]?.[0] ?? "present",
  text: "",
  picked: [],
});

/** A threshold on a count may lie between two whole numbers. */
export const boundOf = (field: Field): Field => ({
  ...field,
  type: isNumeric(field) ? "number" : field.type,
  time: undefined,
});

export function rowOf(field: Field | undefined, condition: Condition, notation: Notation): ConditionRow {
  const { fact, op } = condition;
  if (field && !opsFor(field).some(([one]) => one === op)) return rowFor(field);
  const value = "value" in condition ? condition.value : "";
  const [text, picked] = Array.isArray(value) ? ["", value] : [notation.write(field, value), []];
  return { key: newKey(), fact, op, text, picked };
}

export function readRow(field: Field, { fact, op, text, picked }: ConditionRow, notation: Notation): Parsed<Condition> {
  const label = labelOf(field);
  if (op === "missing" || op === "present") return { value: { fact, op } };
  if (op === "in" || op === "notIn")
    return picked.length > 0
      ? { value: { fact, op, value: picked } }
      : { problem: `For “${label}”: tick at least one.` };
  const { value, problem } = notation.read(boundOf(field), text);
  return problem ? problemWith(label, problem) : { value: { fact, op, value } as Condition };
}
