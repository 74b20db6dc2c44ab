import type { Action, Facts } from "../kind/facts.ts";
import { type Field, factNamed, type KindSpec } from "../kind/spec.ts";
import type { Value } from "../names.ts";
import { evaluatorOf, type Source } from "./compute.ts";

/** All that derived facts are computed from. What is absent is unknown. */
export interface Situation {
  facts: Facts;
  /** The time of the proposal, in milliseconds. */
  now?: number;
  proposed?: Action | null;
  /** The tools that the agent called before its proposal. */
  called?: readonly string[];
}

const source: Source<Situation> = {
  fact:
    (name) =>
    ({ facts }) =>
      Object.hasOwn(facts, name) ? facts[name] : undefined,
  now: ({ now }) => now,
  proposed: ({ proposed }) => proposed,
  called: ({ called }) => called,
};

const evaluators = new WeakMap<Field, (situation: Situation) => Value | undefined>();

export function computeField(field: Field, situation: Situation) {
  const evaluator = evaluators.get(field) ?? evaluatorOf(field, source);
  evaluators.set(field, evaluator);
  return evaluator(situation);
}

/** The value of a declared or derived fact. */
export function valueIn(kind: KindSpec, name: string, situation: Situation) {
  const field = factNamed(kind, name);
  return field && computeField(field, situation);
}

/** The distinct derived facts among `names`. */
export const derivedAmong = (kind: KindSpec, names: Iterable<string>) =>
  [...new Set(names)].flatMap((name) => {
    const field = factNamed(kind, name);
    return field?.derived ? field : [];
  });

/** The facts, and the values of these derived facts under their names, which is how conditions read them. */
export function withComputed(fields: readonly Field[], situation: Situation): Facts {
  if (fields.length === 0) return situation.facts;
  // An agent's facts are many enough for V8 to hold them as a hash table, which a spread copies four times as slowly.
  const facts: Facts = {};
  for (const name of Object.keys(situation.facts)) facts[name] = situation.facts[name] as Value;
  for (const field of fields) {
    const value = computeField(field, situation);
    if (value === undefined) delete facts[field.name];
    else facts[field.name] = value;
  }
  return facts;
}

export const withDerived = (kind: KindSpec, names: Iterable<string>, situation: Situation) =>
  withComputed(derivedAmong(kind, names), situation);
