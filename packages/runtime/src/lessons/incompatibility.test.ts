import { draftSchema } from "@overrule/core";
import { expect, it } from "vitest";
import { expense } from "../../../../test/expense.ts";
import { incompatibilityOf } from "./incompatibility.ts";

it("stops a stored lesson on a fact that an earlier release did not know for a protected trait", () => {
  const kind = { ...expense.spec, facts: [...expense.spec.facts, { name: "edad", type: "integer" as const }] };
  const lessonOn = (fact: string) =>
    draftSchema.parse({ trigger: [{ fact, op: "atLeast", value: 65 }], action: { decision: "pay" } });
  expect(incompatibilityOf(kind, kind, lessonOn("edad"))).toContain("stands for age");
  expect(incompatibilityOf(kind, kind, lessonOn("nights"))).toBeUndefined();
});
