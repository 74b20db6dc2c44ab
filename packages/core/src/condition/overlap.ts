import { dateOf, dayOf } from "../days.ts";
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

/** If any value meets some conditions on one fact, then one of the values beside those that they name does. */
function witnesses(condition: Condition): unknown[] {
  if (!("value" in condition)) return [undefined, 0];
  const { value } = condition;
  if (typeof value === "boolean") return [value];
  if (Array.isArray(value)) return [...value, "\0"];
  if (typeof value === "string") return [-1, 0, 1].map((shift) => dateOf(dayOf(value) + shift));
  return [-1, 0, 1].map((shift) => value + shift * 1e-9 * (Math.abs(value) || 1));
}

function canHold(all: readonly Condition[]) {
  // An operator from a later release may hold anywhere.
  const conditions = all.filter(({ op }) => op === "is" || op in OPPOSITES);
  return conditions.every(({ fact }) => {
    const own = conditions.filter((condition) => condition.fact === fact);
    return own.flatMap(witnesses).some((value) => evaluateAll(own, { [fact]: value }) === true);
  });
}

/** Whether `known` being true makes `condition` true. */
export const implies = (known: readonly Condition[], condition: Condition) =>
  known.some(({ fact }) => fact === condition.fact) && !canHold([...known, negate(condition)]);

/** False only where no case can be within both. */
export function mayOverlap(a: Reach, b: Reach) {
  const both = [...a.trigger, ...b.trigger];
  const rulesOut = (exception: readonly Condition[]) => exception.every((condition) => implies(both, condition));
  return canHold(both) && ![...a.exceptions, ...b.exceptions].some(rulesOut);
}

/** A reach as one list of conditions, as far as that can say it: the trigger, and the opposite of each lone exception. */
export const flattened = ({ trigger, exceptions }: Reach) => [
  ...trigger,
  ...exceptions.flatMap((exception) => (exception.length === 1 ? exception.map(negate) : [])),
];
