import { type FieldName, fieldName } from "@overrule/language";
import type { Action, Facts } from "../kind/facts.ts";
import type { Field, KindSpec } from "../kind/spec.ts";
import { spelledAs } from "../kind/values.ts";
import type { Scalar } from "../names.ts";
import { TRUNCATED } from "./calls.ts";
import { isToken, OTHER, readFieldValue } from "./field-values.ts";

/** A value as the field's conditions read it. Null where it is of another type, which makes them unknown. */
function asValueOf(field: Field, name: FieldName, given: unknown): Scalar | null {
  if (field.token) return isToken(given) ? given : null;
  const read = readFieldValue(name, given);
  if (!read) return null;
  // A rare string stays as it is, since a lesson may copy it into an argument.
  const text = String(read.value ?? OTHER);
  if (field.type === "choice") return spelledAs(field.choices ?? [], text) ?? text;
  return read.type === field.type ? (read.value ?? null) : null;
}

/** A list with no items shows none of their fields, so `items[]: []` stands for `items[].price: []` and the rest. */
export function emptyLists(fields: readonly Field[], given: Record<string, unknown>) {
  const empty = Object.keys(given).filter((name) => Array.isArray(given[name]) && given[name].length === 0);
  const lists: Facts = {};
  for (const list of empty) for (const { name } of fields) if (name.startsWith(list)) lists[name] = [];
  return lists;
}

/** The facts of a call that the agent's lessons can read. Tool results are untyped, so a mismatch is not an error. */
export function agentFacts(agent: KindSpec, given: Record<string, unknown>) {
  const facts = emptyLists(agent.facts, given);
  for (const field of agent.facts) {
    const value = Object.hasOwn(given, field.name) ? given[field.name] : undefined;
    if (value === undefined || Array.isArray(value) !== field.name.includes("[]")) continue;
    const name = fieldName(field.name);
    const read = Array.isArray(value)
      ? value.map((item) => asValueOf(field, name, item))
      : asValueOf(field, name, value);
    if (read !== null) facts[field.name] = read;
  }
  if (given[TRUNCATED] === true) facts[TRUNCATED] = true;
  return facts;
}

/** A proposal with its choices spelled as the lessons spell them. */
export function agentAction(agent: KindSpec, proposed: Action) {
  const action = { ...proposed };
  for (const { name, choices } of agent.parameters) {
    const value = action[name];
    if (choices && typeof value === "string") action[name] = spelledAs(choices, value) ?? value;
  }
  return action;
}
