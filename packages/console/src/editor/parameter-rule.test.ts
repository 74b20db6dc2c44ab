import { expect, it } from "vitest";
import { expense } from "../../../../test/expense.ts";
import { readRule, ruleRowOf } from "./parameter-rule.ts";

const [paid] = expense.spec.parameters;
const edited = (rule, change) => readRule(expense.spec, paid, { ...ruleRowOf(paid, rule), ...change });

it.each([
  ["set", 250],
  ["atMost", { atMost: 250 }],
  ["copy", { of: "total" }],
  ["cap", { of: "total", less: 5, cap: true }],
  ["share", { of: "total", share: 1 }],
  ["share", { of: "total", share: 1 / 3, less: 5, round: "down", cap: true }],
  ["multiple", { of: "nights", share: 7 / 3 }],
])("opens a rule as %s, and gives it back unchanged: %j", (mode, rule) => {
  expect(ruleRowOf(paid, rule).mode).toBe(mode);
  expect(edited(rule, {})).toStrictEqual({ value: rule });
});

it("reads a changed percentage, multiple or mode", () => {
  const rule = { of: "total", share: 0.5, less: 5 };
  expect(edited(rule, { text: "7" }).value).toEqual({ ...rule, share: 0.07 });
  expect(edited(rule, { mode: "multiple", text: "2.3", fee: "" }).value).toEqual({ of: "total", share: 2.3 });
  expect(edited(rule, { mode: "copy" }).value).toEqual({ of: "total", less: 5 });
  expect(edited(rule, { text: "0" }).problem).toContain("a percentage above 0");
});
