import { describe, expect, it } from "vitest";
import { z } from "zod";
import { NOW, ORDER, ORDERS, orders } from "../../../../test/orders.ts";
import { defineKind } from "../define/kind.ts";
import { editable } from "../edits/editable.ts";
import { forms } from "../forms/index.ts";
import { judged } from "../judged/judged.ts";
import { commitsStakes, handsOff } from "../kind/decisions.ts";
import { MAX_ITEMS, minimize } from "../kind/minimize.ts";
import { nest } from "../kind/nest.ts";
import { draftSchema } from "../lesson/lesson.ts";
import { createCheck } from "../recall/check.ts";
import { createRecall } from "../recall/recall.ts";
import { createHistory } from "../review/create-history.ts";
import { guard } from "../review/guard.ts";
import { validateLesson } from "../review/validate.ts";
import { missingFacts } from "../trace/case.ts";

const { spec } = orders;
const facts = minimize(spec.facts, ORDER);
const asking = { actor: null, teams: [], now: NOW };
const lesson = (trigger, action, rest) => ({
  ...draftSchema.parse({ trigger, action, ...rest }),
  id: "L1",
  version: 1,
});
const when = (fact, op, value) => [{ fact, op, value }];
const refund = (amount) => ({ decision: "refund", "refund.amount": amount });

const LATE = when("age(order.deliveredAt)", "above", 30);
const ABOVE_TOTAL = when("diff(proposed(refund.amount),order.total)", "above", 0);
const LESS_15 = { decision: null, "refund.amount": { share: 0.85, of: "proposed(refund.amount)" } };

describe("nested facts", () => {
  it("are stored flat, are read again from that, and go back into the host's shape", () => {
    const given = structuredClone(ORDER);
    delete given.order.items[0].finalSale;
    const flat = minimize(spec.facts, { ...given, order: { ...given.order, address: "1 Elm Street" } });
    expect(flat["order.items[].finalSale"]).toEqual([null, false]);
    expect(minimize(spec.facts, flat)).toEqual(flat);
    expect(nest(spec.facts, flat)).toEqual(given);
    expect(missingFacts(orders, flat)).toEqual([]);
  });

  it.each([
    ["one item that cannot be read", [{ price: 1 }, { price: "cheap" }]],
    ["too many items", Array(MAX_ITEMS + 1).fill({ price: 1 })],
    ["no list at all", { price: 1 }],
  ])("report a list with %s, and keep no part of it", (_, items) => {
    const reported = [];
    expect(minimize(spec.facts, { order: { items } }, (name) => reported.push(name))).not.toHaveProperty([
      "order.items[].price",
    ]);
    expect(reported).toContain("order.items[].price");
  });

  it("leave a flat name as it is, whatever it holds", () => {
    const fields = defineKind({ ...ORDERS, facts: z.object({ "a.b[]": z.number() }) }).spec.facts;
    expect(nest(fields, minimize(fields, { "a.b[]": 1 }))).toEqual({ "a.b[]": 1 });
  });

  it("cannot be judged or be a draft, which are only looked for at the top level", () => {
    const asked = z.object({ message: z.object({ angry: judged("Is it angry?", z.boolean()) }) });
    expect(() => defineKind({ ...ORDERS, facts: asked })).toThrow("top level");
    const action = ORDERS.action.extend({ reply: z.object({ text: z.string() }) });
    expect(() => defineKind({ ...ORDERS, action, editable: editable("reply.text") })).toThrow("top level");
  });

  it("are no condition as a whole list", () => {
    expect(
      validateLesson(spec, lesson(when("order.items[].price", "above", 1), { decision: "deny" })).problem,
    ).toContain("is a list");
  });
});

describe("recall", () => {
  it("takes an age at the time that it is asked, and shows it", () => {
    const recall = createRecall(spec, [lesson(LATE, { decision: "deny" })]);
    expect(recall(facts, asking).lessons[0].matched).toEqual([
      "order was delivered more than 30 days ago (days since order delivered is 45)",
    ]);
    expect(recall(facts, { ...asking, now: NOW - 15 * 86_400_000 }).decision).toBeNull();
  });

  it.each([[ABOVE_TOTAL], [[{ fact: "proposed(refund.amount)", op: "missing" }]]])(
    "tells a lesson about the proposal as a conditional, which decides nothing",
    (trigger) => {
      const recall = createRecall(spec, [lesson([...LATE, ...trigger], { decision: "deny" })]);
      expect(recall(facts, asking)).toMatchObject({ decision: null, lessons: [{ conditional: true }], withheld: [] });
      expect(recall(facts, asking).text).toContain("only if it holds for what you are about to propose");
      expect(recall({ "order.total": 1 }, asking)).toMatchObject({ lessons: [], withheld: [{ id: "L1" }] });
    },
  );

  it.each([
    [{ share: 25, of: "count(order.items[])" }, 50],
    [{ of: "order.total", less: 5 }, 95.3],
    [{ of: "order.total", less: 500 }, 0],
    [{ of: "max(order.items[].price)", cap: true }, 60.2],
  ])("works out %j, in the host's shape", (rule, amount) => {
    const recall = createRecall(spec, [lesson([], { decision: "refund", "refund.amount": rule })]);
    expect(recall(facts, asking).action).toEqual({ decision: "refund", refund: { amount } });
  });

  it.each([
    [{ of: "total", share: 0.5 }, 3],
    [{ of: "total", share: 0.5, cap: true }, 2],
    [{ of: "total", cap: true }, 5],
  ])("gives a whole number for %j where the parameter takes no other", (rule, seats) => {
    const action = z.object({ decision: z.enum(["book", "deny"]), seats: z.int() });
    const kind = defineKind({ name: "booking", facts: z.object({ total: z.number() }), action }).spec;
    const recall = createRecall(kind, [lesson([], { decision: "book", seats: rule })])({ total: 5.5 }, asking);
    expect([recall.action.seats, recall.parameters.seats]).toEqual([seats, rule.cap ? { atMost: seats } : seats]);
  });

  it("gives a share of the proposal as the rule, and makes up no amount", () => {
    const recall = createRecall(spec, [lesson([], { ...LESS_15, decision: "refund" })])(facts, asking);
    expect(recall.action).toEqual({ decision: "refund" });
    expect(recall.parameters).toEqual({ "refund.amount": LESS_15["refund.amount"] });
  });
});

describe("the check", () => {
  const outcome = (one, amount) =>
    createCheck(spec, [one]).check(facts, { proposed: { decision: "refund", refund: { amount } } }, asking).outcome;

  it("decides a lesson about the proposal", () => {
    const gate = lesson(ABOVE_TOTAL, { decision: "deny" }, { level: "gate" });
    expect([100.3, 100.31, undefined].map((amount) => outcome(gate, amount))).toEqual(["clear", "stopped", "stopped"]);
  });

  it("holds an amount to a cap by a fact", () => {
    const capped = lesson(
      [],
      { decision: null, "refund.amount": { of: "order.total", cap: true } },
      { level: "verify" },
    );
    expect([20, 100.3, 100.31].map((amount) => outcome(capped, amount))).toEqual(["clear", "clear", "flagged"]);
  });

  it("never asks for a share of the proposal again, and a gate leaves it to a person", () => {
    expect(["verify", "gate"].map((level) => outcome(lesson([], LESS_15, { level }), 34))).toEqual([
      "clear",
      "stopped",
    ]);
  });
});

describe("the guards", () => {
  const MINOR = when("age(customer.birthDate)", "below", 6575);
  const limited = (conditions) => defineKind({ ...ORDERS, limits: [{ never: "refund", when: conditions }] }).spec;

  it.each([
    lesson(MINOR, { decision: "deny" }),
    lesson([], { decision: "deny" }, { exceptions: [when("diff(order.placedAt,customer.birthDate)", "above", 1)] }),
    lesson([], { decision: null, "refund.amount": { share: 0.01, of: "age(customer.birthDate)" } }),
  ])("take an age that is derived from a birth date for age", (one) => {
    expect(guard(spec, one)).toMatchObject({ cause: "protected_trait", message: expect.stringContaining("age") });
  });

  it("allow the age of an order, and the length of a list of texts", () => {
    expect(guard(spec, lesson([...LATE, ...when("count(notes[])", "above", 1)], { decision: "deny" }))).toBeUndefined();
  });

  it("allow a protected fact only in an exception that repeats a limit on the lesson's decision", () => {
    const cause = (decision, exception) =>
      guard(limited(MINOR), lesson(LATE, { decision }, { exceptions: exception }))?.cause;
    expect(cause("refund", [])).toBe("limit");
    expect(cause("refund", [MINOR])).toBeUndefined();
    expect(cause("refund", [when("age(customer.birthDate)", "below", 9000)])).toBe("protected_trait");
    expect(cause("deny", [MINOR])).toBe("protected_trait");
  });

  it("count a limit as crossed unless it is provably safe", () => {
    const recent = lesson(when("order.deliveredAt", "above", "2026-05-30"), { decision: "refund" });
    expect(guard(limited(LATE), recent).cause).toBe("limit");
    expect(guard(limited(LATE), lesson(when(LATE[0].fact, "atMost", 30), { decision: "refund" }))).toBeUndefined();
    const raises = lesson([], { decision: null, "refund.amount": 900 }, { exceptions: [ABOVE_TOTAL] });
    expect(guard(limited(ABOVE_TOTAL), raises).cause).toBe("limit");
  });

  it("keep what is derived from a judged fact out of gates and limits", () => {
    const options = { ...ORDERS, facts: ORDERS.facts.extend({ claimed: judged("How much is claimed?", z.number()) }) };
    const more = when("diff(claimed,order.total)", "above", 0);
    expect(guard(defineKind(options).spec, lesson(more, { decision: "deny" }, { level: "gate" })).cause).toBe(
      "judged_fact",
    );
    expect(() => defineKind({ ...options, limits: [{ never: "refund", when: more }] })).toThrow("is judged");
  });
});

describe("replay", () => {
  function replayed(one, traces, active = []) {
    const history = createHistory(spec);
    for (const [index, trace] of traces.entries()) history.put({ id: `t${index}`, facts, ...trace });
    return forms.rule.replay(history, one, active).summary;
  }
  const edit = (from, to, rest) => ({ proposed: refund(from), decided: refund(to), ...rest });
  const recalled = [{ id: "L1", version: 1 }];

  it("counts an amount that a lesson makes worse as broken, and one that it brings nearer as missed", () => {
    const ofTotal = lesson([], { decision: null, "refund.amount": { share: 0.85, of: "order.total" } });
    expect(replayed(ofTotal, [edit(40, 34), edit(200, 90)])).toMatchObject({ broken: 1, missed: 1, fixed: 0 });
  });

  it("does not take 15% off again where the agent has followed the lesson", () => {
    const traces = [edit(40, 34), edit(34, 34, { recalled }), edit(100, 85, { recalled }), edit(34, 40, { recalled })];
    expect(replayed(lesson([], LESS_15), traces)).toMatchObject({ fixed: 1, agrees: 2, broken: 1, missed: 0 });
    const other = { ...lesson([], { decision: "refund" }), id: "L2" };
    expect(replayed(other, [edit(34, 34, { recalled })], [lesson([], LESS_15)])).toMatchObject({
      agrees: 1,
      missed: 0,
    });
  });
});

describe("decisions on one case", () => {
  const on = (id, proposed, decided) => ({
    id,
    caseId: "c",
    facts,
    proposed,
    decided: decided && { decision: decided },
  });
  const [DENY, ESCALATE] = [{ decision: "deny" }, { decision: "escalate" }];

  it.each([
    [
      "both count where the agent proposed something else",
      [on("a", refund(50), "deny"), on("b", ESCALATE, "escalate")],
      ["a", "b"],
    ],
    [
      "both count where it proposed another amount",
      [on("a", refund(50), "deny"), on("b", refund(20), "refund")],
      ["a", "b"],
    ],
    [
      "a change of mind replaces the first",
      [on("a", DENY, "refund"), on("b", ESCALATE, "deny"), on("c", DENY, "deny")],
      ["b", "c"],
    ],
    [
      "one with no proposal replaces the one before",
      [on("a", DENY, "refund"), on("b", ESCALATE, "deny"), on("c", null, "deny")],
      ["a", "c"],
    ],
    [
      "the first counts again if the change is undone",
      [on("a", DENY, "refund"), on("b", DENY, "deny"), on("b", DENY, null)],
      ["a"],
    ],
    [
      "one that was undone replaces nothing",
      [on("a", DENY, "refund"), on("a", DENY, null), on("b", DENY, "deny"), on("a", DENY, null)],
      ["b"],
    ],
  ])("%s", (_, traces, standing) => {
    const history = createHistory(spec);
    for (const trace of traces) history.put(trace);
    expect([...history.rows].map(history.idOf)).toEqual(standing);
  });
});

it("knows which decisions commit the stakes from their names, unless the kind declares it", () => {
  const names = ["refund", "deny", "escalate", "no_receipt_refund", "reject_claim"];
  expect(names.filter((name) => commitsStakes(spec, name))).toEqual(["refund", "no_receipt_refund"]);
  const action = z.object({ decision: z.enum(["zahlen", "ablehnen", "weiterleiten"]) });
  const german = defineKind({ ...ORDERS, action, commits: ["zahlen"], handsOff: ["weiterleiten"] }).spec;
  expect(german.decisions.filter((name) => commitsStakes(german, name))).toEqual(["zahlen"]);
  expect(german.decisions.filter((name) => handsOff(german, name))).toEqual(["weiterleiten"]);
  expect(() => defineKind({ ...ORDERS, commits: ["pay"] })).toThrow("not one of the kind's decisions");
});
