import { capitalized } from "@overrule/language";
import { describeConditions, describePredicate, describeValue, factLabel } from "../condition/describe.ts";
import { evaluate, evaluateAll } from "../condition/evaluate.ts";
import { forms } from "../forms/index.ts";
import type { Facts } from "../kind/facts.ts";
import { factNamed, type KindSpec } from "../kind/spec.ts";
import { describeScope } from "../lesson/describe.ts";
import { type Audience, type Draft, formOf, inScope } from "../lesson/lesson.ts";

/**
 * Explains why a lesson does not match a case, if there is exactly one cause: a condition, an exception or its scope.
 */
export function nearMiss(kind: KindSpec, lesson: Draft, facts: Facts, audience: Audience) {
  const unmet = lesson.trigger.filter((condition) => evaluate(condition, facts) === false);
  const { lookup } = forms[formOf(lesson)];
  const findsNothing = lookup && facts[lookup.key(lesson)] !== undefined && !lookup.ruleFor(kind, lesson, facts);
  const obstacles = [
    ...(findsNothing ? [lookup.describeMiss(kind, lesson)] : []),
    ...unmet.map((condition) => {
      const [field, value] = [factNamed(kind, condition.fact), facts[condition.fact]];
      // "Any item is final sale is no" is no sentence, and a ratio reads better as a percentage.
      if (field?.derived && (field.type === "boolean" || ["diff", "ratio"].includes(field.derived.expression.fn)))
        return `It applies only where ${describeConditions(kind, [condition])}.`;
      const actual = value === undefined ? "missing" : describeValue(field, value);
      const label = capitalized(factLabel(kind, condition.fact));
      return `${label} is ${actual}, and would have to be ${describePredicate(field, condition)}.`;
    }),
    ...lesson.exceptions
      .filter((exception) => evaluateAll(exception, facts) === true)
      .map((exception) => `Its exception holds: ${describeConditions(kind, exception)}.`),
    ...(inScope(lesson.scope, audience) ? [] : [`It is only for ${describeScope(lesson.scope)}.`]),
  ];
  return obstacles.length === 1 ? obstacles[0] : undefined;
}
