import fc from "fast-check";
import { expect, it } from "vitest";
import cases from "../condition/conformance.json";
import { applies } from "../condition/evaluate.ts";
import { mayOverlap } from "../condition/overlap.ts";
import { createHistory } from "../review/create-history.ts";
import { removalMark } from "./removal.ts";

const historyOf = (facts, rows) => {
  const history = createHistory({ name: "k", facts, protected: [] });
  rows.forEach((row, id) => void history.put({ id: String(id), facts: row, decided: { decision: "x" } }));
  return history;
};

it.each(cases.filter(({ condition }) => condition.fact === "a"))(
  "finds $condition $truth on $facts, as core does",
  ({ condition, facts, truth }) => {
    const type = { number: "number", string: "date", boolean: "boolean", object: "choice", undefined: "number" }[
      typeof condition.value
    ];
    const history = historyOf([{ name: "a", type }], [facts]);
    expect(history.truthOf(condition)(0)).toBe(truth);
    expect(history.select({ trigger: [condition], exceptions: [] })).toHaveLength(truth === true ? 1 : 0);
  },
);

const condition = fc.oneof(
  fc.record({ fact: fc.constant("n"), op: fc.constantFrom("atLeast", "above", "atMost", "below"), value: fc.nat(3) }),
  fc.record({
    fact: fc.constant("c"),
    op: fc.constantFrom("in", "notIn"),
    value: fc.subarray(["x", "y", "z"], { minLength: 1 }),
  }),
  fc.record({ fact: fc.constantFrom("n", "c"), op: fc.constantFrom("missing", "present") }),
);
const reach = fc.record({
  trigger: fc.array(condition, { maxLength: 3 }),
  exceptions: fc.array(fc.array(condition, { minLength: 1, maxLength: 2 }), { maxLength: 2 }),
});
const ROWS = [undefined, -1, 0, 0.5, 1, 1.5, 2, 2.5, 3, 4].flatMap((n) =>
  [undefined, "x", "y", "z", "other"].map((c) => ({ n, c })),
);

it("selects exactly the rows that a lesson applies to", () => {
  const history = historyOf(
    [
      { name: "n", type: "number" },
      { name: "c", type: "choice" },
    ],
    ROWS,
  );
  const property = fc.property(reach, (lesson) => {
    expect([...history.select(lesson)]).toEqual(
      ROWS.flatMap((facts, row) => (applies(lesson, facts) === true ? row : [])),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("never says that two lessons cannot overlap when some case is within both", () => {
  const property = fc.property(
    reach,
    reach,
    (a, b) => mayOverlap(a, b) || !ROWS.some((facts) => applies(a, facts) === true && applies(b, facts) === true),
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

it("tells apart more choices than fit in sixteen bits", () => {
  const rows = Array.from({ length: 66_000 }, (_, row) => ({ c: `vendor ${row}` }));
  const history = historyOf([{ name: "c", type: "choice" }], rows);
  const trigger = [{ fact: "c", op: "in", value: ["vendor 3", "vendor 65999"] }];
  expect([...history.select({ trigger, exceptions: [] })]).toEqual([3, 65_999]);
});

it("finds each of many traces again, and none that was removed", () => {
  const history = historyOf([], Array(5000).fill({}));
  const isRemoved = (id) => id % 7 === 0;
  const ids = [...history.ids];
  history.remove(ids.filter(isRemoved).map(removalMark));
  for (let more = 0; more < 5000; more++) history.put({ id: `new ${more}`, facts: {}, decided: { decision: "x" } });
  expect(ids.map(history.rowOf)).toEqual(ids.map((id) => (isRemoved(id) ? undefined : Number(id))));
});
