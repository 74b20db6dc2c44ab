import {
  asDraft,
  blockOnHabit,
  conditionsOf,
  type Habit,
  type KindSpec,
  OverruleError,
  rulesOf,
  validateLesson,
} from "@overrule/core";
import { capitalized } from "@overrule/language";
import { redactIdentifier } from "@overrule/language/redact";

/** Throws if a habit is invalid for its kind. Returns the reason if a guard blocks it. */
export function admitHabit(kind: KindSpec, habit: Habit) {
  const found = validateLesson(kind, asDraft(habit));
  if (found) {
    const isEmpty = rulesOf(habit).length + habit.steps.length === 0;
    const message = isEmpty
      ? "A preference needs something to do. Give it a value or a step."
      : `${capitalized(found.problem)}.`;
    throw new OverruleError(422, "invalid_preference", message, `habit.${found.part}`);
  }
  // An open choice accepts any text, so check its values for personal data.
  const choices = conditionsOf(habit).flatMap((one) => (one.op === "in" || one.op === "notIn" ? one.value : []));
  const isPersonal = (value: unknown) => typeof value === "string" && redactIdentifier(value) !== value;
  if ([...choices, ...Object.values(habit.action)].some(isPersonal))
    return "It holds personal data, such as an address or an account number.";
  return blockOnHabit(kind, habit)?.message;
}
