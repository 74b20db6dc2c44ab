import { dateOf, dayOf } from "../days.ts";
import { type Field, factNamed, type KindSpec } from "../kind/spec.ts";
import type { Condition, Reach } from "./condition.ts";
import { evaluateAll } from "./evaluate.ts";

const OPPOSITES = {
  in: "notIn",
  notIn: "in",
  atLeast: "below",
  below: "atLeast",
  above: "atMost",
  atMost: "above",
  missing: "present",
  present: "missing",
} as const;

/** True where the condition is false, and unknown where it is unknown. */
export const negate = (condition: Condition) =>
  (condition.op === "is"
    ? { ...condition, value: !condition.value }
    : { ...condition, op: OPPOSITES[condition.op] }) as Condition;

/** Boundary values to test. If any value satisfies a set of conditions on one fact, one of these does. */
function witnesses(condition: Condition): unknown[] {
  if (!("value" in condition)) return [undefined, 0];
  const { value } = condition;
  if (typeof value === "boolean") return [value];
  if (Array.isArray(value)) return [...value, "\0"];
  if (typeof value === "string") return [-1, 0, 1].map((shift) => dateOf(dayOf(value) + shift));
  return [-1, 0, 1].map((shift) => value + shift * 1e-9 * (Math.abs(value) || 1));
}

/** Boundary values, restricted to those that the field can have. For example, no integer lies between 3 and 4. */
function witnessesOf(field: Field | undefined, conditions: readonly Condition[]) {
  const values = conditions.flatMap(witnesses);
  if (field?.type === "choice" && !field.open) return [undefined, ...(field.choices ?? [])];
  if (field?.type !== "integer") return values;
  return values.flatMap((value) => (typeof value === "number" ? [Math.floor(value), Math.ceil(value)] : [value]));
}

function canHold(all: readonly Condition[], kind?: KindSpec) {
  // An operator from a later release may hold anywhere.
  const conditions = all.filter(({ op }) => op === "is" || op in OPPOSITES);
  return conditions.every(({ fact }) => {
    const own = conditions.filter((condition) => condition.fact === fact);
    const values = witnessesOf(kind && factNamed(kind, fact), own);
    return values.some((value) => evaluateAll(own, { [fact]: value }) === true);
  });
}

/** After this many steps, the backtracking search gives up and assumes that a case exists. */
const MAX_TRIES = 2000;

/** Satisfiability: whether some case could meet every trigger and also fail one condition of each exception. */
export function canMatch(kind: KindSpec, ...reaches: Reach[]) {
  const exceptions = reaches.flatMap((reach) => reach.exceptions).sort((a, b) => a.length - b.length);
  let tries = 0;
  function search(held: readonly Condition[], next: number): boolean {
    if (++tries > MAX_TRIES) return true;
    if (!canHold(held, kind)) return false;
    return exceptions[next]?.some((condition) => search([...held, negate(condition)], next + 1)) ?? true;
  }
  return search(
    reaches.flatMap(({ trigger }) => trigger),
    0,
  );
}

/** Whether `known` being true makes `condition` true. */
export const implies = (known: readonly Condition[], condition: Condition) =>
  known.some(({ fact }) => fact === condition.fact) && !canHold([...known, negate(condition)]);

/** Conservative: false only if no case can match both. */
export function mayOverlap(a: Reach, b: Reach) {
  const both = [...a.trigger, ...b.trigger];
  const rulesOut = (exception: readonly Condition[]) => exception.every((condition) => implies(both, condition));
  return canHold(both) && ![...a.exceptions, ...b.exceptions].some(rulesOut);
}

/** Approximates a trigger and exceptions as one conjunction: the trigger, plus each one-condition exception negated. */
export const flattened = ({ trigger, exceptions }: Reach) => [
  ...trigger,
  ...exceptions.flatMap((exception) => (exception.length === 1 ? exception.map(negate) : [])),
];
