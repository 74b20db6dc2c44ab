import { expect, it } from "vitest";
import { expense, FACTS, LONG_TRIPS } from "../../../../test/expense.ts";
import { draftSchema } from "../lesson/lesson.ts";
import { validateLesson } from "../review/validate.ts";
import { tokensIn } from "./budget.ts";
import { createRecall } from "./recall.ts";

const lesson = (id, rest = {}) => ({ ...draftSchema.parse({ ...LONG_TRIPS, ...rest }), id, version: 1 });
const recalled = (lessons, facts = FACTS, teams = []) =>
  createRecall(expense.spec, lessons)(facts, { actor: null, teams });

it("says why a lesson matched, and gives the agent its text", () => {
  const { decision, lessons, text } = recalled([lesson("L1")]);
  expect(decision).toBe("pay");
  expect(lessons[0].matched).toEqual(["nights is 5 (at least 4)"]);
  expect(text).toContain("Lesson L1\nWhen   nights is at least 4\nDo     pay");
});

it("opens its text with what the lessons come to for this case, with amounts worked out", () => {
  const opening = (...lessons) => recalled(lessons).text.split("\n")[0];
  const half = lesson("L2", { action: { decision: null, paid: { share: 0.5, of: "total" } }, steps: ["ledger"] });
  expect(opening(lesson("L1"))).toBe("For this case: pay.");
  expect(opening(lesson("L1"), half)).toBe("For this case: check the ledger, then pay, with paid 450.");
  const conditional = lesson("L3", { trigger: [{ fact: "proposed(paid)", op: "above", value: 9 }] });
  expect(opening(conditional)).toMatch(/^Reviewers approved/);
});

it("gives what lessons set for a parameter, also where they leave the decision to the agent", () => {
  const setting = (paid, facts) => recalled([lesson("L1", { action: { decision: null, paid } })], facts);
  expect(setting({ atMost: 200 })).toMatchObject({ action: null, parameters: { paid: { atMost: 200 } } });
  expect(setting(0).parameters).toEqual({ paid: 0 });
  expect(setting({ share: 0.5, of: "total" }).parameters).toEqual({ paid: 450 });
  expect(setting({ share: 0.5, of: "total" }, { nights: 5 })).not.toHaveProperty("parameters");
  expect(recalled([lesson("L1")])).not.toHaveProperty("parameters");
});

it("withholds a lesson whose exception reads a fact that the case lacks, and names the fact", () => {
  const result = recalled([lesson("L1", { exceptions: [[{ fact: "hasReceipt", op: "is", value: false }]] })], {
    nights: 5,
  });
  expect(result).toMatchObject({ decision: null, lessons: [], text: "" });
  expect(result.withheld[0].why).toContain("hasReceipt");
});

it("gives no decision where lessons disagree, and says so", () => {
  const result = recalled([lesson("L1"), lesson("L2", { action: { decision: "query" } })]);
  expect(result).toMatchObject({ decision: null, lessons: [] });
  expect(result.withheld[0].why).toBe("Lessons L1 and L2 disagree on this case.");
});

it("gives no decision where one lesson advises what another avoids", () => {
  const avoiding = { action: { decision: null }, avoid: { decisions: ["pay"] } };
  const result = recalled([lesson("L1"), lesson("L2", avoiding)]);
  expect(result).toMatchObject({ decision: null, lessons: [], text: "" });
  expect(result.withheld[0].why).toBe("Lessons L1 and L2 disagree on this case.");
  expect(recalled([lesson("L1", { overrides: ["L2"] }), lesson("L2", avoiding)]).decision).toBe("pay");
  expect(validateLesson(expense.spec, lesson("L3", { avoid: avoiding.avoid })).problem).toContain(
    "both advises and avoids",
  );
});

it("lets a lesson win over one that it overrides", () => {
  const result = recalled([lesson("L1"), lesson("L2", { action: { decision: "query" }, overrides: ["L1"] })]);
  expect(result.decision).toBe("query");
  expect(result.withheld).toMatchObject([{ id: "L1", why: "It gives way to L2." }]);
});

it("keeps a team's lesson to that team", () => {
  const lessons = [lesson("L1", { scope: { type: "team", id: "sales" } })];
  expect(recalled(lessons, FACTS, ["sales"]).decision).toBe("pay");
  expect(recalled(lessons, FACTS, ["legal"]).decision).toBeNull();
});

it("works out a parameter that is a share of a fact", () => {
  const half = lesson("L1", { action: { decision: "pay", paid: { share: 0.5, of: "total" } } });
  expect(recalled([half]).action).toEqual({ decision: "pay", paid: 450 });
});

const MANY = [
  lesson("L1", { action: { decision: "pay", paid: 450 } }),
  lesson("L2", { action: { decision: null }, avoid: { decisions: ["refuse"] }, level: "gate" }),
  ...Array.from({ length: 60 }, (_, index) =>
    lesson(`L${index + 3}`, {
      trigger: [...LONG_TRIPS.trigger, { fact: "total", op: "above", value: index }],
      action: { decision: null },
      steps: ["ledger"],
    }),
  ),
  lesson("L99", { scope: { type: "team", id: "sales" }, action: { decision: null }, steps: ["calendar"] }),
];
const within = (budget, lessons = MANY) =>
  createRecall(expense.spec, lessons)(FACTS, { actor: null, teams: ["sales"], budget });
const written = ({ text }) => [...text.matchAll(/^Lesson (L\d+)$/gm)].map(([, id]) => id);

it.each([130, 180, 333, undefined])("fits a budget of %s, keeps the gate, and accounts for every lesson", (budget) => {
  const recall = within(budget);
  expect(tokensIn(recall.text)).toBeLessThanOrEqual(budget ?? 1000);
  expect(written(recall)).toContain("L2");
  expect([...written(recall), ...recall.leftOut.map(({ id }) => id)].sort()).toEqual(MANY.map(({ id }) => id).sort());
  expect(recall.text).toContain(`${recall.leftOut.length} lessons. Together, all of them say: pay, with paid 450.`);
  expect({ ...recall, text: "", leftOut: [] }).toEqual({ ...within(1e6), text: "" });
});

it("puts the most specific lesson first", () => {
  expect(written(within(300)).join(" ")).toMatch(/^L99 L3 L4 .* L2$/);
});

it("keeps gates that alone are over the budget", () => {
  const gates = MANY.map((one) => ({ ...one, level: "gate" }));
  expect(written(within(100, gates))).toHaveLength(MANY.length);
});
