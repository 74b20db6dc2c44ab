import { expect, it } from "vitest";
import cases from "./conformance.json";
import { applies, evaluate } from "./evaluate.ts";

it.each(cases)("finds $condition $truth on $facts", ({ condition, facts, truth }) => {
  expect(evaluate(condition, facts)).toBe(truth);
});

it("applies only when the trigger is true and every exception is false", () => {
  const yes = (fact) => ({ fact, op: "is", value: true });
  const lesson = { trigger: [yes("a")], exceptions: [[yes("b"), yes("c")]] };
  expect(applies(lesson, { a: true, b: false })).toBe(true);
  expect(applies(lesson, { a: true, b: true, c: true })).toBe(false);
  expect(applies(lesson, { a: true, b: true })).toBe("unknown");
  expect(applies(lesson, { a: false })).toBe(false);
});
