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

/** Why a condition cannot be asked of its fact, if it cannot. */
export const unsuited = (condition: Condition, fact: Field) =>
  suits(condition, fact)
    ? undefined
    : `"${condition.op}" with that value does not suit the ${fact.type} "${fact.name}"`;
