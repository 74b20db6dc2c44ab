import { withDerived } from "../derived/situation.ts";
import type { History } from "../history/history.ts";
import type { Action } from "../kind/facts.ts";
import { factNamed } from "../kind/spec.ts";
import type { FactRule, Version } from "../lesson/lesson.ts";
import { isFactRule, isRelative, valueOfRule } from "../lesson/parameter-rules.ts";

/** The rules by which a lesson sets a parameter from the agent's own value for it, by parameter. */
export const relativeRules = ({ kind }: History, { action }: Version) =>
  Object.entries(action).flatMap(([name, rule]) =>
    isFactRule(rule) && !rule.cap && isRelative(kind, name, rule) ? [[name, rule] as const] : [],
  );

/**
 * A proposal as it was before the agent applied a rule such as "85% of the proposed amount", so that replay does not
 * take 15% off twice. If the person applied the rule themselves, the agent had not, and the proposal stays as it is.
 */
export function beforeRule(history: History, row: number, proposed: Action, name: string, rule: FactRule): Action {
  const applied = (action: Action) =>
    valueOfRule(rule, withDerived(history.kind, [rule.of], { ...history.situation(row), proposed: action }));
  const given = proposed[name];
  if (typeof given !== "number" || applied(proposed) === history.decided(row)[name]) return proposed;
  // A rule is linear in the parameter, so two large values give its inverse, clear of the floor at zero.
  const [low, high] = [1e6, 2e6].map((value) => Number(applied({ ...proposed, [name]: value }))) as [number, number];
  const isLinear = factNamed(history.kind, rule.of)?.derived?.expression.fn !== "ratio" && high !== low;
  const exact = 1e6 + ((given - low) * 1e6) / (high - low);
  const found = [Math.round(exact * 100) / 100, exact].find(
    (value) => applied({ ...proposed, [name]: value }) === given,
  );
  return isLinear && found !== undefined ? { ...proposed, [name]: found } : proposed;
}
