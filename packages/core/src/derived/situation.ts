import { type Field, factNamed, type KindSpec } from "../kind/spec.ts";
import type { Value } from "../names.ts";
import type { Action, Facts, Step, Trace } from "../trace/trace.ts";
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

/** The derived facts among some names, each once. */
export const derivedAmong = (kind: KindSpec, names: Iterable<string>) =>
  [...new Set(names)].flatMap((name) => {
    const field = factNamed(kind, name);
    return field?.derived ? field : [];
  });

/** The facts, and the values of these derived facts under their names, which is how conditions read them. */
export function withComputed(fields: readonly Field[], situation: Situation): Facts {
  if (fields.length === 0) return situation.facts;
  const facts = { ...situation.facts };
  for (const field of fields) {
    const value = computeField(field, situation);
    if (value === undefined) delete facts[field.name];
    else facts[field.name] = value;
  }
  return facts;
}

export const withDerived = (kind: KindSpec, names: Iterable<string>, situation: Situation) =>
  withComputed(derivedAmong(kind, names), situation);

/**
 * When the agent made its proposal: a live trace is received with it, and an imported one only says when it was
 * decided. So a decision that waited a week for a person is replayed on the ages that the agent saw.
 */
export function proposedAt({ decidedAt, receivedAt }: Partial<Pick<Trace, "decidedAt" | "receivedAt">>) {
  const time = Math.min(decidedAt ? Date.parse(decidedAt) : Infinity, receivedAt ? Date.parse(receivedAt) : Infinity);
  return Number.isFinite(time) ? time : undefined;
}

/** The tools that the agent called before its proposal, and that did not fail. Undefined if its run was not recorded. */
export function calledFirst(steps: readonly Step[]) {
  if (!steps.some(({ by }) => by === "agent")) return undefined;
  const end = steps.findIndex(({ type }) => type === "proposal" || type === "decision");
  const calls = steps
    .slice(0, end === -1 ? undefined : end)
    .filter(({ by, type, status }) => by === "agent" && type === "tool" && status !== "failed");
  return [...new Set(calls.flatMap(({ name }) => name ?? []))];
}

/** A stored trace as it stood at its proposal. */
export const situationOf = (
  trace: Pick<Trace, "facts"> & Partial<Pick<Trace, "proposed" | "steps" | "decidedAt" | "receivedAt">>,
): Situation => ({
  facts: trace.facts ?? {},
  now: proposedAt(trace),
  proposed: trace.proposed ?? null,
  called: calledFirst(trace.steps ?? []),
});
