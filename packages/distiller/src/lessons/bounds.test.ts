import { createHistory, defineKind, draftSchema } from "@overrule/core";
import { expect, it } from "vitest";
import { z } from "zod";
import { decided, expense, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { claims } from "../../../../test/learning.ts";
import { findPersonal } from "../preferences/find.ts";
import { proposeLessons } from "../propose-only.ts";
import { boundStakes, reboundStakes } from "./bounds.ts";

function historyOf(kind, traces) {
  const history = createHistory(kind.spec);
  for (const trace of traces) history.put(trace);
  return history;
}

it.each([
  ["escalate", ["nights"]],
  ["refer_to_manager", ["nights"]],
  ["escalateToCollections", ["nights", "total"]],
  ["pay", ["nights", "total"]],
])("bounds the stakes unless a lesson sends cases to a person: %s", async (decision, facts) => {
  const kind = defineKind({
    ...expense,
    stakes: "total",
    action: z.object({ decision: z.enum(["refuse", decision]) }),
  });
  const [lesson] = await proposeLessons(
    kind,
    claims(100, ({ nights }) => (nights >= 5 ? decision : "refuse")),
  );
  expect(lesson.trigger.map(({ fact }) => fact)).toEqual(facts);
});

it("gives up no condition of a full trigger to bound the stakes", () => {
  const trigger = times(5, (value) => ({ fact: "nights", op: "atLeast", value }));
  const draft = draftSchema.parse({ ...LONG_TRIPS, trigger });
  const history = historyOf(expense, [decided("pay", { total: 500 })]);
  boundStakes(history, draft, history.rows);
  expect(draft).toMatchObject({ trigger, exceptions: [[{ fact: "total", op: "above", value: 1000 }]] });
});

it("keeps a preference within a limit that has more conditions than an exception may", () => {
  const when = times(6, (value) => ({ fact: "total", op: "above", value: 5000 + value }));
  const kind = defineKind({ ...expense, limits: [{ never: "pay", when }] });
  const traces = claims(240, ({ nights }, _, index) => [
    nights >= 5 && index % 4 === 0 ? "pay" : "refuse",
    { actor: `person ${index % 4}` },
  ]);
  expect(findPersonal(historyOf(kind, traces), [])).toMatchObject([{ actor: "person 0" }]);
});

const atMost = (value) => ({ fact: "total", op: "atMost", value });
it.each([
  ["a refusal loses the bound of the approval that it revises", "refuse", [atMost(2000)], []],
  ["a refusal keeps a threshold that past cases lie beyond", "refuse", [atMost(600)], [atMost(600)]],
  ["an approval that revises a refusal gains a bound", "pay", [], [atMost(2000)]],
])("%s", (_, decision, before, after) => {
  const history = historyOf(expense, [decided(decision, { total: 500 }), decided(decision, { total: 1000 })]);
  const draft = draftSchema.parse({ trigger: [...LONG_TRIPS.trigger, ...before], action: { decision } });
  reboundStakes(history, draft, history.rows);
  expect(draft.trigger).toEqual([...LONG_TRIPS.trigger, ...after]);
});
