import fc from "fast-check";
import { expect, it } from "vitest";
import cases from "./conformance.json";
import { applies } from "./evaluate.ts";
import { createMatcher } from "./matcher.ts";

const truthIn = ({ applying, unknown }, lesson) => applying.includes(lesson) || (unknown.includes(lesson) && "unknown");

it("gives the conformance cases' answers, from one index of them all", () => {
  const lessons = cases.map(({ condition }) => ({ trigger: [condition], exceptions: [] }));
  const match = createMatcher(lessons);
  expect(cases.map(({ facts }, index) => truthIn(match(facts), lessons[index]))).toEqual(
    cases.map(({ truth }) => truth),
  );
});

const DAYS = ["2026-01-01", "2026-01-02", "2026-03-01"];
const fact = fc.constantFrom("a", "b", "constructor");
const condition = fc.oneof(
  fc.record({
    fact,
    op: fc.constantFrom("atLeast", "above", "atMost", "below"),
    value: fc.constantFrom(-1, 0, 2.5, 10, ...DAYS),
  }),
  fc.record({ fact, op: fc.constantFrom("in", "notIn"), value: fc.subarray(["x", "0", DAYS[0]], { minLength: 1 }) }),
  fc.record({ fact, op: fc.constant("is"), value: fc.boolean() }),
  fc.record({ fact, op: fc.constantFrom("missing", "present") }),
);
const lesson = fc.record({
  trigger: fc.array(condition, { maxLength: 2 }),
  exceptions: fc.array(fc.array(condition, { minLength: 1, maxLength: 2 }), { maxLength: 2 }),
});
const VALUES = [
  undefined,
  null,
  true,
  false,
  -2,
  -1,
  -0,
  0,
  1,
  2.5,
  9,
  11,
  Number.NaN,
  "x",
  "0",
  "y",
  "2026-02-01",
  ...DAYS,
  {},
];
const CASES = VALUES.flatMap((a) => VALUES.map((b) => ({ a, b })));

it("agrees with `applies` on any lessons, whatever the facts hold", () => {
  const agrees = (lessons) => {
    const match = createMatcher(lessons);
    return CASES.every((facts) => {
      const found = match(facts);
      return lessons.every((one) => truthIn(found, one) === applies(one, facts));
    });
  };
  fc.assert(fc.property(fc.array(lesson, { maxLength: 70, size: "max" }), agrees), { seed: 1, numRuns: 30 });
});
