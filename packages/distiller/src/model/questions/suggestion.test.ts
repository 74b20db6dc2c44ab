import { createHistory } from "@overrule/core";
import { expect, it } from "vitest";
import { expense } from "../../../../../test/expense.ts";
import { offeredFacts } from "../../derived/offered.ts";
import { draftFrom } from "./suggestion.ts";

const kind = expense.spec;

it("offers a model the ages of dates, the proposal, and comparisons of amounts", () => {
  const history = createHistory(kind);
  const action = { decision: "pay", paid: 80 };
  history.put({ id: "1", facts: { total: 90, spentOn: "2026-01-01" }, proposed: action, decided: action });
  expect(offeredFacts(history).map(({ name }) => name)).toEqual(
    expect.arrayContaining(["age(spentOn)", "proposed(paid)", "diff(total,proposed(paid))"]),
  );
});

it.each([
  [
    { op: "less", value: 5, of: "proposed(paid)" },
    { of: "proposed(paid)", less: 5 },
  ],
  [
    { op: "cappedBy", value: 1, of: "total" },
    { of: "total", cap: true },
  ],
  [{ op: "sameAs", value: 1, of: "total" }, { of: "total" }],
])("reads a derived fact in a condition, and the setting %j", (setting, paid) => {
  const when = [{ fact: "age(spentOn)", op: "above", value: 30 }];
  expect(draftFrom(kind, { when, decision: "pay", set: [{ parameter: "paid", ...setting }] })).toMatchObject({
    trigger: when,
    action: { decision: "pay", paid },
  });
});

it("refuses a fact that is derived from one that the model was not shown", () => {
  const shown = { ...kind, facts: kind.facts.filter(({ name }) => name !== "spentOn") };
  const when = [{ fact: "age(spentOn)", op: "above", value: 30 }];
  expect(draftFrom(shown, { when, decision: "pay" })).toBe('"age(spentOn)" is not a fact.');
});
