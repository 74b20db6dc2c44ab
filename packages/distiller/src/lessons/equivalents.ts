import { type Bound, type Condition, factNamed, type History, keep } from "@overrule/core";
import { derive, functionOf } from "../derived/terms.ts";
import type { Task } from "../search/problem.ts";

const REVERSED = { atLeast: "atMost", above: "below", atMost: "atLeast", below: "above" } as const;

/** The ways to write a bound on two facts, the most natural first. Rounding then picks among them. */
export function waysToCompare({ kind }: History, bound: Bound): Bound[] {
  const field = factNamed(kind, bound.fact);
  const [a, b] = field?.derived?.operands ?? [];
  const { op, value } = bound;
  if (!a || !b || typeof value !== "number") return [bound];
  const as = (fn: "diff" | "diffInHours" | "ratio", isReversed: boolean, threshold: number) =>
    derive(kind, fn, isReversed ? [b, a] : [a, b]).map(({ name }) => ({
      fact: name,
      op: isReversed ? REVERSED[op] : op,
      value: threshold,
    }));
  // "The refund is above the total" reads better than "the total is below the refund".
  const leadsWithSecond = (op === "below" || op === "atMost") && !a.derived?.readsProposal;
  if (functionOf(field) === "diff") {
    const isReversed = value < 0;
    return [...as("diff", leadsWithSecond, 0), ...as("diff", isReversed, isReversed ? -value : value)];
  }
  if (functionOf(field) === "diffInHours") return as("diffInHours", value < 0, Math.abs(value));
  if (functionOf(field) !== "ratio" || value <= 0) return [bound];
  const nearOne = Math.abs(value - 1) < 0.25 ? as("diff", leadsWithSecond, 0) : [];
  return [...nearOne, bound, ...as("ratio", true, 1 / value)];
}

/** "The user was not looked up" in place of "the user's tier is missing", where the two pick the same cases. */
export function asStep({ history, features, rows }: Task, condition: Condition): Condition {
  if (condition.op !== "missing" && condition.op !== "present") return condition;
  const holds = history.truthOf(condition);
  const steps = features
    .filter(({ fact }) => functionOf(factNamed(history.kind, fact)) === "called")
    .map(({ fact }): Condition => ({ fact, op: "is", value: condition.op === "present" }));
  const isSame = (step: Condition) => {
    const other = history.truthOf(step);
    return keep(rows, (row) => other(row) !== holds(row)).length === 0;
  };
  return steps.find(isSame) ?? condition;
}
