import {
  type Condition,
  conditionsOf,
  type Draft,
  type Field,
  factNamed,
  isNumeric,
  type KindSpec,
  OverruleError,
} from "@overrule/core";

/** Refuses a lesson that speaks of facts, decisions, parameters or steps that its kind does not have. */
export function checkFitsKind(kind: KindSpec, lesson: Draft) {
  const refuse = (part: string, problem: string): never => {
    throw new OverruleError(422, "invalid_lesson", `lesson.${part}: ${problem}`, `lesson.${part}`);
  };
  const lacks = (part: string, what: string, name: string) =>
    refuse(part, `the kind "${kind.name}" has no ${what} "${name}"`);

  for (const condition of conditionsOf(lesson)) {
    const part = lesson.trigger.includes(condition) ? "trigger" : "exceptions";
    const fact = factNamed(kind, condition.fact) ?? lacks(part, "fact", condition.fact);
    if (!suits(condition, fact))
      refuse(part, `"${condition.op}" with that value does not suit the ${fact.type} "${fact.name}"`);
  }
  const { decision, ...parameters } = lesson.action;
  for (const name of [decision ?? [], lesson.avoid.decisions].flat()) {
    if (!kind.openDecisions && !kind.decisions.includes(name)) lacks("action", "decision", name);
  }
  for (const name of Object.keys(parameters)) {
    if (!kind.parameters.some((parameter) => parameter.name === name)) lacks("action", "parameter", name);
  }
  for (const name of lesson.steps) {
    if (!kind.steps.some((step) => step.name === name)) lacks("steps", "step", name);
  }
}

function suits(condition: Condition, fact: Field) {
  switch (condition.op) {
    case "missing":
    case "present":
      return true;
    case "is":
      return fact.type === "boolean";
    case "in":
    case "notIn":
      return fact.type === "choice" && (fact.open || condition.value.every((value) => fact.choices?.includes(value)));
    default:
      return typeof condition.value === "number" ? isNumeric(fact) : fact.type === "date";
  }
}
