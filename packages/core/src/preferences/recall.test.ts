import { expect, it } from "vitest";
import { expense, FACTS } from "../../../../test/expense.ts";
import { draftSchema } from "../lesson/lesson.ts";
import { createRecall } from "../recall/recall.ts";

const version = (id, parts) => ({ ...draftSchema.parse({ trigger: [], ...parts }), id, version: 1 });
const adas = (parts) => version("P1", { scope: { type: "person", id: "ada" }, ...parts });
const recalled = (preference, lessons = [], asking = {}) =>
  createRecall(expense.spec, lessons, [preference])(FACTS, { actor: "ada", teams: [], ...asking });

it("reads derived facts in a preference, as in any lesson", () => {
  const perNight = (value) => ({
    trigger: [{ fact: "ratio(total,nights)", op: "atLeast", value }],
    action: { decision: "pay", paid: { of: "ratio(total,nights)" } },
  });
  expect(recalled(adas(perNight(150))).action).toEqual({ decision: "pay", paid: 180 });
  expect(recalled(adas(perNight(200))).text).toBe("");
  expect(recalled(adas(perNight(150)), [], { actor: "bob" }).text).toBe("");
});

it("tells a preference about the proposal as a conditional, which sets nothing and gives way to a lesson", () => {
  const cap = adas({
    trigger: [{ fact: "proposed(paid)", op: "above", value: 500 }],
    action: { decision: null, paid: 500 },
  });
  expect(recalled(cap).text).toContain("Preference P1 (only if");
  expect(recalled(cap).parameters).toBeUndefined();
  expect(recalled(cap, [version("L1", { action: { decision: null, paid: 900 } })]).preferences).toBeUndefined();
});
