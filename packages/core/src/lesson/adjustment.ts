import type { Facts } from "../kind/facts.ts";
import { factNamed, type KindSpec } from "../kind/spec.ts";
import type { FactRule } from "./lesson.ts";
import { valueOfRule } from "./parameter-rules.ts";

/** How far an amount may be from the computed one: both are rounded, and the agent may round the other way. */
export const roundingSlack = (rule: FactRule | undefined, isInteger: boolean) =>
  rule?.share === undefined ? 0 : rule.round ? 1.001 : isInteger ? 0.999 : 0.0101;

/** The numbers that an agent may have started from: each one in the case, and the total of each list. */
function amountsIn(kind: KindSpec, facts: Facts) {
  return Object.entries(facts).flatMap(([name, value]) => {
    if (factNamed(kind, name)?.derived?.readsProposal) return [];
    const numbers = [value].flat().filter((item) => typeof item === "number");
    return numbers.length > 1 ? [...numbers, Math.round(numbers.reduce((a, b) => a + b) * 100) / 100] : numbers;
  });
}

/**
 * Whether the agent has applied a rule such as "85% of the proposed amount", as far as the case shows. With an order
 * total of 120, an amount of 102 is `applied`, 120 is `skipped`, and 90 is `unknown`.
 */
export function adjustmentOf(kind: KindSpec, facts: Facts, parameter: string, rule: FactRule, given: unknown) {
  if (typeof given !== "number" || rule.of !== `proposed(${parameter})`) return "unknown";
  const amounts = amountsIn(kind, facts);
  const isInteger = kind.parameters.some(({ name, type }) => name === parameter && type === "integer");
  const slack = Math.max(roundingSlack(rule, isInteger), 1e-9);
  const isResult = amounts.some((amount) => Math.abs(Number(valueOfRule(rule, { [rule.of]: amount })) - given) < slack);
  if (isResult === amounts.includes(given)) return "unknown";
  return isResult ? "applied" : "skipped";
}
