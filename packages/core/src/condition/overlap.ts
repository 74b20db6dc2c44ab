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

/** If any value meets some conditions on one fact, then one of the values beside those that they name does. */
function witnesses(condition: Condition): unknown[] {
  if (!("value" in condition)) return [undefined, 0];
  const { value } = condition;
  if (typeof value === "boolean") return [value];
  if (Array.isArray(value)) return [...value, "\0"];
  if (typeof value === "string") return [-1, 0, 1].map((shift) => dateOf(dayOf(value) + shift));
  return [-1, 0, 1].map((shift) => value + shift * 1e-9 * (Math.abs(value) || 1));
}

/** The same among the values that a field can have: no count lies between 3 and 4. */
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

/** Past this many tries, the search for a case gives up and assumes that there is one. */
const MOST_TRIES = 2000;

/** Whether any case of the kind could be within all of the reaches. It must fail one condition of each exception. */
export function canMatch(kind: KindSpec, ...reaches: Reach[]) {
  const exceptions = reaches.flatMap((reach) => reach.exceptions).sort((a, b) => a.length - b.length);
  let tries = 0;
  function search(held: readonly Condition[], next: number): boolean {
    if (++tries > MOST_TRIES) return true;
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
