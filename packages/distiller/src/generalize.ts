import {
  type Action,
  type Condition,
  type Facts,
  type Field,
  isNumeric,
  type KindSpec,
  MOST_CONDITIONS,
  type Trace,
} from "@overrule/core";
import { mentionedFacts } from "./reasons/mentions.ts";
import { reachBeyond, roundestBetween } from "./round.ts";

export type Example = Trace & { facts: Facts; decided: Action };

/**
 * A narrow lesson from one correction: a condition for each fact that its reason speaks of, reaching from the case's
 * value away from the cases where people let the same proposal stand.
 */
export function generalize(kind: KindSpec, correction: Example, examples: readonly Example[]) {
  const { facts, decided, proposed, reason } = correction;
  if (decided.decision === proposed?.decision) return undefined;
  const upheld = examples.filter((example) => example.decided.decision === proposed?.decision);
  const trigger = mentionedFacts(kind, reason ?? "", facts)
    .flatMap((field) => conditionOn(field, facts, upheld) ?? [])
    .filter(({ fact, op }) => fact !== kind.stakes || op !== "atMost")
    .slice(0, MOST_CONDITIONS - 1);
  if (trigger.length === 0) return undefined;

  const stakes = kind.stakes === undefined ? undefined : facts[kind.stakes];
  if (kind.stakes !== undefined && typeof stakes === "number") {
    trigger.push({ fact: kind.stakes, op: "atMost", value: reachBeyond(stakes) });
  }
  return { trigger, action: { decision: decided.decision } };
}

function conditionOn(field: Field, facts: Facts, upheld: readonly Example[]): Condition | undefined {
  const fact = field.name;
  const value = facts[fact];
  const isHigh = (rank: (value: unknown) => number) => {
    const others = upheld.flatMap((example) => example.facts[fact] ?? []).map(rank);
    return others.filter((other) => other < rank(value)).length >= others.filter((other) => other > rank(value)).length;
  };

  if (typeof value === "boolean") return { fact, op: "is", value };
  if (typeof value === "number" && isNumeric(field)) {
    const slack = field.type === "integer" && Math.abs(value) < 20 ? 0 : Math.abs(value) / 10;
    if (isHigh(Number)) return { fact, op: "atLeast", value: roundestBetween(value - slack, value) };
    return { fact, op: "atMost", value: roundestBetween(value, value + slack) };
  }
  if (typeof value !== "string" || field.type === "text") return undefined;
  if (field.type === "date")
    return { fact, op: isHigh((day) => Date.parse(String(day))) ? "atLeast" : "atMost", value };
  if (!field.ordered || !field.choices) return { fact, op: "in", value: [value] };
  const { choices } = field;
  const place = choices.indexOf(value);
  const upward = isHigh((choice) => choices.indexOf(String(choice)));
  return { fact, op: "in", value: upward ? choices.slice(place) : choices.slice(0, place + 1) };
}
