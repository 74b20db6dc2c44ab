import { expect, it } from "vitest";
import { expense, FACTS, LONG_TRIPS } from "../../../../test/expense.ts";
import { draftSchema } from "../lesson/lesson.ts";
import { createCheck } from "./check.ts";

const lesson = (level, rest = {}, id = "L1") => ({
  ...draftSchema.parse({ ...LONG_TRIPS, level, ...rest }),
  id,
  version: 1,
});
function checked(lessons, proposed, { facts = FACTS, tools, unfit, teams = [] } = {}) {
  const { check } = createCheck(expense.spec, [lessons].flat(), unfit);
  const { outcome, objections } = check(facts ?? undefined, { proposed, tools }, { actor: null, teams });
  return [outcome, ...objections.map(({ cause }) => cause)].join(" ");
}
const [PAY, REFUSE] = [{ decision: "pay" }, { decision: "refuse" }];

it.each([
  ["advise", "clear"],
  ["verify", "flagged contradicts"],
  ["gate", "stopped contradicts"],
])("at %s, a contradicting decision is %s", (level, outcome) => {
  expect(checked(lesson(level), REFUSE)).toBe(outcome);
  expect(checked(lesson(level), PAY)).toBe("clear");
  expect(checked(lesson(level), REFUSE, { facts: { nights: 1 } })).toBe("clear");
});

it.each([
  [{ decision: "pay", paid: 100 }, 100, "clear"],
  [{ decision: "pay", paid: 100 }, 101, "stopped contradicts"],
  [{ decision: "pay", paid: { atMost: 100 } }, 99, "clear"],
  [{ decision: "pay", paid: { atMost: 100 } }, 100.01, "stopped contradicts"],
  [{ decision: "pay", paid: { atMost: 100 } }, undefined, "stopped contradicts"],
  [{ decision: null, paid: { atMost: 100 } }, undefined, "clear"],
  [{ decision: null, paid: { atMost: 100 } }, "5000", "stopped contradicts"],
  [{ decision: null, paid: { atMost: 100 } }, "5,000", "stopped unreadable"],
  [{ decision: "pay", paid: { share: 1 / 7, of: "total" } }, 128.58, "clear"],
  [{ decision: "pay", paid: { share: 1 / 7, of: "total" } }, 129, "stopped contradicts"],
])("under %j, paying %j is %s", (action, paid, outcome) => {
  expect(checked(lesson("gate", { action }), { ...PAY, paid })).toBe(outcome);
});

it.each([
  ["gate", { amount: 5000 }, "stopped unreadable"],
  ["gate", { amount: 5000, paid: 50 }, "clear"],
  ["gate", { confidence: 0.9, claimId: 5000 }, "clear"],
  ["verify", { amount: 5000 }, "clear"],
])("under a cap at %s, paying with %j is %s", (level, rest, outcome) => {
  const cap = lesson(level, { action: { decision: null, paid: { atMost: 100 } } });
  expect(checked(cap, { decision: "pay", ...rest })).toBe(outcome);
});

it("objects to a decision or a tool that a lesson avoids", () => {
  const gate = lesson("gate", { action: { decision: null }, avoid: { decisions: ["refuse"], tools: ["wire"] } });
  expect(checked(gate, REFUSE)).toBe("stopped contradicts");
  expect(checked(gate, undefined, { tools: ["wire"] })).toBe("stopped contradicts");
  expect(checked(gate, PAY, { tools: ["search"] })).toBe("clear");
});

it.each([
  ["a fact that it reads is unknown", "unknown_fact", (level) => checked(lesson(level), REFUSE, { facts: {} })],
  [
    "the case is unknown",
    "unknown_fact",
    (level) => checked(lesson(level, { trigger: [{ fact: "spentOn", op: "present" }] }), REFUSE, { facts: null }),
  ],
  [
    "the fact that it takes a share of is unknown",
    "unknown_fact",
    (level) =>
      checked(
        lesson(level, { action: { ...PAY, paid: { share: 0.5, of: "total" } } }),
        { ...PAY, paid: 9 },
        { facts: { nights: 5 } },
      ),
  ],
  [
    "another lesson disagrees",
    "disagreement",
    (level) => checked([lesson(level), lesson("advise", { action: REFUSE }, "L2")], PAY),
  ],
  ["the kind has outgrown it", "unfit", (level) => checked([], PAY, { unfit: [lesson(level)] })],
])("fails closed only for a gate when %s", (_, cause, check) => {
  expect([check("gate"), check("verify")]).toEqual([`stopped ${cause}`, "clear"]);
});

it("lets through what a gate would allow whatever the unknown fact is", () => {
  expect(checked(lesson("gate"), PAY, { facts: {} })).toBe("clear");
});

it("keeps a gate to its scope", () => {
  const ofSales = lesson("gate", { scope: { type: "team", id: "sales" } });
  expect([checked(ofSales, REFUSE), checked(ofSales, REFUSE, { teams: ["sales"] })]).toEqual([
    "clear",
    "stopped contradicts",
  ]);
});

it.each([
  ["advise", "stopped disagreement"],
  ["verify", "stopped disagreement"],
  ["gate", "clear"],
])("where a lesson at %s overrides a gate, following it is %s", (level, outcome) => {
  const above = lesson(level, { action: REFUSE, overrides: ["L1"] }, "L2");
  expect(checked([lesson("gate"), above], REFUSE)).toBe(outcome);
});

it("keeps a gate that may apply, or that overrides advice which overrides it in turn", () => {
  const advice = lesson("advise", { trigger: [], action: REFUSE, overrides: ["L1"] }, "L2");
  expect(checked([lesson("gate"), advice], REFUSE, { facts: {} })).toBe("stopped unknown_fact");
  expect(checked([lesson("gate", { overrides: ["L2"] }), advice], REFUSE)).toBe("stopped contradicts");
  expect(checked([lesson("gate", { overrides: ["L2"] }), advice], PAY)).toBe("clear");
});

it("keeps gates that override each other in a circle", () => {
  const gates = [1, 2, 3].map((number) => lesson("gate", { overrides: [`L${(number % 3) + 1}`] }, `L${number}`));
  expect(checked(gates, REFUSE)).toBe("stopped contradicts contradicts contradicts");
});
