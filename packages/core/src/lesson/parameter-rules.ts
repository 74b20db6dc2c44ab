import { sourcesOf } from "../derived/field.ts";
import type { Facts } from "../kind/facts.ts";
import { factNamed, type KindSpec } from "../kind/spec.ts";
import type { FactRule, ParameterRule } from "./lesson.ts";

export const isFactRule = (rule: ParameterRule | null | undefined): rule is FactRule =>
  typeof rule === "object" && rule !== null && "of" in rule;

export type Omission = Extract<ParameterRule, { omit: unknown }>;

export const isOmission = (rule: unknown): rule is Omission =>
  typeof rule === "object" && rule !== null && "omit" in rule;

export const emptiesList = (rule: unknown) => isOmission(rule) && rule.omit === "items";

/** The value that a rule takes from a fact, or undefined where the fact is missing. An amount is rounded to cents. */
export function valueOfRule({ of, share, less, round }: FactRule, facts: Facts) {
  const value = Object.hasOwn(facts, of) ? facts[of] : undefined;
  if (share === undefined && less === undefined && !round) return value;
  if (typeof value !== "number") return undefined;
  const whole = value * (share ?? 1);
  // A fee can use an amount up, but never turns a refund into a charge.
  const exact = Math.max(whole - (less ?? 0), Math.min(whole, 0));
  if (!round) return Math.round(exact * 100) / 100;
  // In floating point, 35% of 700 is a little less than 245.
  return (round === "down" ? Math.floor : Math.round)(exact + 1e-6);
}

/** A rule for a parameter that takes only whole numbers is rounded, and a cap is rounded down. */
export function roundedFor(kind: KindSpec, parameter: string, rule: ParameterRule): ParameterRule {
  if (!isFactRule(rule) || rule.round) return rule;
  const isWhole = rule.share === undefined && rule.less === undefined && !rule.cap;
  const needsWhole = kind.parameters.some(({ name, type }) => name === parameter && type === "integer");
  return needsWhole && !isWhole ? { ...rule, round: rule.cap ? "down" : "nearest" } : rule;
}

/**
 * Whether a rule sets a parameter from the agent's own value for it, as "85% of the proposed amount" does. Applying
 * such a rule twice gives another result, and a proposal does not show whether it has been applied.
 */
export function isRelative(kind: KindSpec, parameter: string, rule: ParameterRule | null | undefined) {
  const field = isFactRule(rule) ? factNamed(kind, rule.of) : undefined;
  return !!field && sourcesOf(field).some((source) => source.name === parameter && kind.parameters.includes(source));
}
