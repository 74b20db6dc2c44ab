import { type Condition, describePredicate } from "@overrule/core";
import { listed, quote } from "@overrule/language";

/** Facts and choices go by their exact names, which is how an agent meets them in a case. */
export const allOf = (conditions: readonly Condition[]) =>
  listed(
    conditions.map((condition) => {
      const predicate =
        condition.op === "in" || condition.op === "notIn"
          ? (condition.op === "in" ? "" : "not ") + listed(condition.value.map(quote), "or")
          : describePredicate(undefined, condition);
      return `${quote(condition.fact)} is ${predicate}`;
    }),
    "and",
  );
