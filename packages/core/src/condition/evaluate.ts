import { ISO_DATE } from "../days.ts";
import { type Bound, type Condition, isBound, type Reach } from "./condition.ts";

export type Truth = boolean | "unknown";
type Values = Readonly<Record<string, unknown>>;

/** Stands for a fact about a proposal that has not been made yet. It is not even known to be missing. */
export const PENDING = Symbol("pending");

/** The one definition of what a condition means. `conformance.json` holds its cases. */
export function evaluate(condition: Condition, facts: Values): Truth {
  const value = Object.hasOwn(facts, condition.fact) ? facts[condition.fact] : undefined;
  if (value === PENDING) return "unknown";
  const missing = value === undefined || value === null;
  switch (condition.op) {
    case "missing":
      return missing;
    case "present":
      return !missing;
    case "is":
      return typeof value === "boolean" ? value === condition.value : "unknown";
    case "in":
    case "notIn":
      return typeof value === "string" ? condition.value.includes(value) === (condition.op === "in") : "unknown";
    default:
      return isBound(condition) ? compare(value, condition) : "unknown";
  }
}

function compare(value: unknown, { op, value: bound }: Bound): Truth {
  const comparable =
    typeof bound === "number" ? Number.isFinite(value) : typeof value === "string" && ISO_DATE.test(value);
  // Unknown, not false: otherwise a missing refund count would skip the fraud exception.
  if (!comparable) return "unknown";
  const known = typeof value === "string" ? value.slice(0, 10) : (value as number);
  if (op === "atLeast") return known >= bound;
  if (op === "above") return known > bound;
  return op === "atMost" ? known <= bound : known < bound;
}

export function evaluateAll(conditions: readonly Condition[], facts: Values): Truth {
  let truth: Truth = true;
  for (const condition of conditions) {
    const one = evaluate(condition, facts);
    if (one === false) return false;
    if (one === "unknown") truth = "unknown";
  }
  return truth;
}

/** True when the trigger is true and every exception is false; unknown when only a missing fact is in the way. */
export function applies(reach: Reach, facts: Values): Truth {
  let truth = evaluateAll(reach.trigger, facts);
  if (truth === false) return false;
  for (const exception of reach.exceptions) {
    const excepted = evaluateAll(exception, facts);
    if (excepted === true) return false;
    if (excepted === "unknown") truth = "unknown";
  }
  return truth;
}
