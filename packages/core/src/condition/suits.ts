import { isList } from "../kind/path.ts";
import type { Field } from "../kind/spec.ts";
import { type Condition, isBound } from "./condition.ts";

function suits(condition: Condition, { type, open, choices }: Field) {
  switch (condition.op) {
    case "missing":
    case "present":
      return true;
    case "is":
      return type === "boolean";
    case "in":
    case "notIn":
      return type === "choice" && (open || condition.value.every((value) => choices?.includes(value)));
    default:
      return (
        isBound(condition) && (typeof condition.value === "number" ? ["number", "integer"] : ["date"]).includes(type)
      );
  }
}

/** The type error in applying a condition to a fact, if there is one. */
export function conditionTypeError(condition: Condition, fact: Field) {
  if (isList(fact)) return `"${fact.name}" is a list. Test any(…), all(…), count(…), sum(…), min(…) or max(…) of it`;
  if (!suits(condition, fact)) return `"${condition.op}" with that value does not suit the ${fact.type} "${fact.name}"`;
}
