import { createHistory, defineKind, draftSchema, judged, priceOf, replay } from "@overrule/core";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { times } from "../../../../test/expense.ts";
import { pick, seeded } from "../../../../test/learning.ts";
import { proposeLessons } from "../propose-only.ts";

const START = Date.UTC(2026, 0, 1);
const dayAfter = (days) => new Date(START + days * 864e5).toISOString().slice(0, 10);
const cents = (amount) => Math.round(amount * 100) / 100;

const repair = defineKind({
  name: "repair",
  facts: z.object({
    quote: z.number().meta({ currency: "USD" }),
    replacementPrice: z.number().meta({ currency: "USD" }),
    deductible: z.number().meta({ currency: "USD" }),
    boughtOn: z.iso.date(),
    urgent: z.boolean(),
    homeDepot: z.enum(["north", "south", "east"]),
    parts: z.array(z.object({ cost: z.number(), sort: z.enum(["screen", "battery", "board", "case"]) })),
  }),
  action: z.object({
    decision: z.enum(["approve", "deny"]),
    paid: z.number().optional(),
    depot: z.enum(["north", "south", "east"]).optional(),
  }),
});

/** Repairs, one a day, that the agent approves. `correct` returns what the person changed, or nothing. */
function repairs(count, correct, { seed = 1, reason = undefined } = {}) {
  const random = seeded(seed);
  const amount = (low, high) => cents(low + random() * (high - low));
  return times(count, (day) => {
    const age = Math.floor(random() * 120);
    const facts = {
      quote: amount(100, 900),
      replacementPrice: amount(200, 1400),
      deductible: pick(random, [25, 50, 75]),
      boughtOn: dayAfter(day - age),
      urgent: random() < 0.4,
      homeDepot: pick(random, ["north", "south", "east"]),
      parts: times(1 + Math.floor(random() * 3), () => ({
        cost: amount(10, 200),
        sort: pick(random, ["screen", "battery", "battery", "case", "case", "board"]),
      })),
    };
    const proposed = { decision: "approve", paid: amount(100, 600), depot: random() < 0.8 ? facts.homeDepot : "east" };
    const partsCost = cents(facts.parts.reduce((sum, { cost }) => sum + cost, 0));
    const change = correct({ ...facts, ...proposed, age, day, partsCost, random });
    const decided = change === true ? { decision: "deny" } : { ...proposed, ...change };
    const decidedAt = `${dayAfter(day)}T12:00:00Z`;
    return { id: `${seed}-${day}`, facts, proposed, decided, decidedAt, reason: change ? reason : undefined };
  });
}

const passing = async (traces, kind = repair) =>
  (await proposeLessons(kind, traces)).filter(({ replay }) => replay.verdict === "pass");
const triggers = (lessons) => lessons.map(({ trigger }) => trigger.map((condition) => Object.values(condition)));

describe("conditions on derived facts", () => {
  it.each([
    ["an age", ({ age }) => age > 60, [["age(boughtOn)", "above", 60]]],
    ["a comparison", (c) => c.quote > c.replacementPrice, [["diff(quote,replacementPrice)", "above", 0]]],
    ["a share", (c) => c.quote > 0.75 * c.replacementPrice, [["ratio(quote,replacementPrice)", "above", 0.75]]],
    ["any item", (c) => c.parts.some(({ sort }) => sort === "board"), [['any(parts[].sort,"board")', "is", true]]],
    ["a count", (c) => c.parts.length >= 3, [["count(parts[])", "atLeast", 3]]],
    [
      "an argument against a sum",
      (c) => c.paid < c.partsCost,
      [["diff(proposed(paid),sum(parts[].cost))", "below", 0]],
    ],
    ["an equality", (c) => c.depot !== c.homeDepot, [["equal(proposed(depot),homeDepot)", "is", false]]],
    ["a real cut-off", (c) => c.boughtOn < "2026-02-01", [["boughtOn", "below", "2026-02-01"]]],
    [
      "a comparison that matters only in some cases",
      (c) => c.urgent && c.quote > c.replacementPrice,
      [
        ["diff(quote,replacementPrice)", "above", 0],
        ["urgent", "is", true],
      ],
    ],
  ])("finds %s with no reasons", async (_, denies, trigger) => {
    expect(triggers(await passing(repairs(200, denies)))).toEqual([trigger]);
  });

  it("finds a comparison among 150 numbers whose names say nothing", async () => {
    const names = times(150, (index) => `n${index}`);
    const kind = defineKind({
      name: "wide",
      facts: z.object(Object.fromEntries(names.map((name) => [name, z.number()]))),
      action: z.object({ decision: z.enum(["approve", "deny"]) }),
    });
    const random = seeded(1);
    const traces = times(200, (id) => {
      const facts = Object.fromEntries(names.map((name) => [name, cents(random() * 100)]));
      const decision = facts.n17 > facts.n121 ? "deny" : "approve";
      return { id: `${id}`, facts, proposed: { decision: "approve" }, decided: { decision } };
    });
    expect(triggers(await passing(traces, kind))).toEqual([[["diff(n17,n121)", "above", 0]]]);
  });

  it.each([
    ["bought more than 60 days ago", (c) => c.age > 100, ["age(boughtOn)", "above", 60], (c) => c.age <= 60],
    [
      "the quote is above the replacement price",
      (c) => c.quote > c.replacementPrice,
      ["diff(quote,replacementPrice)", "above", 0],
      (c) => c.quote <= c.replacementPrice,
    ],
  ])("learns a thin lesson from one correction that says %j", async (reason, denies, condition, isFine) => {
    const accepted = repairs(40, (c) => !isFine(c)).filter(({ decided }) => decided.decision === "approve");
    const correction = repairs(40, denies, { seed: 2, reason }).find((trace) => trace.reason);
    const lessons = await proposeLessons(repair, [...accepted, correction]);
    expect(triggers(lessons)).toEqual([[condition]]);
    expect(lessons[0].replay.verdict).toBe("thin");
  });

  it("charges more for a derived fact than for a stored one, and less for a plain comparison than for a threshold", () => {
    const history = createHistory(repair.spec);
    const price = (fact, value) => priceOf(history, [{ fact, op: "above", value }], new Map());
    expect(price("ratio(quote,sum(parts[].cost))", 2)).toBeGreaterThan(price("ratio(quote,deductible)", 2));
    expect(price("ratio(quote,deductible)", 2)).toBeGreaterThan(price("quote", 2) + 2);
    expect(price("diff(quote,deductible)", 0)).toBeLessThan(price("diff(quote,deductible)", 50));
  });

  it("is not fooled by random denials that all give the same reason, whose facts combine in many ways", async () => {
    const reason = "the quote is above the replacement price, and the parts cost too much";
    for (let seed = 1; seed <= 6; seed++)
      expect(await passing(repairs(120, ({ random }) => random() < 0.4, { seed, reason }))).toEqual([]);
  });

  it("passes nothing on random denials", async () => {
    for (let seed = 1; seed <= 12; seed++)
      expect(await passing(repairs(120, ({ random }) => random() < 0.1 * (1 + (seed % 4)), { seed }))).toEqual([]);
  });
});

describe("parameter rules", () => {
  it.each([
    ["a share of the proposal", (c) => cents(c.paid * 0.85), { share: 0.85, of: "proposed(paid)" }],
    ["the proposal less a fee", (c) => cents(c.paid - 12.5), { of: "proposed(paid)", less: 12.5 }],
    ["a share less a fee", (c) => cents(c.paid * 0.9 - 5), { share: 0.9, of: "proposed(paid)", less: 5 }],
    ["the proposal less a fact", (c) => cents(c.paid - c.deductible), { of: "diff(proposed(paid),deductible)" }],
    ["a multiple of a count", (c) => 250 * c.parts.length, { share: 250, of: "count(parts[])" }],
    ["another fact's value", (c) => c.quote, { of: "quote" }],
    ["a cap by another fact", (c) => Math.min(c.paid, c.partsCost), { of: "sum(parts[].cost)", cap: true }],
    ["a rounded share", (c) => Math.floor(c.paid * 0.85), { share: 0.85, of: "proposed(paid)", round: "down" }],
  ])("learns %s", async (_, paidFor, paid) => {
    const lessons = await passing(repairs(80, (c) => c.urgent && { paid: paidFor(c) }));
    expect(lessons.map(({ action }) => action)).toEqual([{ decision: null, paid }]);
    expect(triggers(lessons)).toEqual([[["urgent", "is", true]]]);
  });

  it("learns two edits to one action as two lessons, neither of which is blamed for the other", async () => {
    const lessons = await passing(repairs(120, (c) => ({ depot: c.homeDepot, ...(c.urgent && { paid: c.quote }) })));
    expect(lessons.map(({ action, replay }) => [action, replay.broken + replay.missed])).toEqual([
      [{ decision: null, paid: { of: "quote" } }, 0],
      [{ decision: null, depot: { of: "homeDepot" } }, 0],
    ]);
  });

  it("does not pass a copied value that people choose only now and then", () => {
    const history = createHistory(repair.spec);
    for (const trace of repairs(200, (c) => c.random() < 0.3 && { depot: c.homeDepot })) history.put(trace);
    const draft = draftSchema.parse({ trigger: [], action: { decision: null, depot: { of: "homeDepot" } } });
    expect(replay(history, { ...draft, id: "L1", version: 1 }, []).summary.verdict).toBe("fail");
  });
});

describe("bounds", () => {
  it("leaves the largest cases within a refusal and within a fee", async () => {
    const kind = defineKind({ ...repair, stakes: "quote" });
    for (const change of [(c) => c.urgent, (c) => c.urgent && { paid: cents(c.paid * 0.85) }])
      expect(triggers(await passing(repairs(60, change), kind))).toEqual([[["urgent", "is", true]]]);
  });

  it("keeps a lesson on a judged fact near its evidence, although the kind names no stakes", async () => {
    const kind = defineKind({
      name: "waiver",
      facts: z.object({ charge: z.number(), angry: judged("Is the customer angry?", z.boolean()) }),
      action: z.object({ decision: z.enum(["waive", "deny"]) }),
    });
    const traces = times(40, (id) => ({
      id: `${id}`,
      facts: { charge: 10 + ((id * 37) % 70), angry: id % 4 === 0 },
      proposed: { decision: "deny" },
      decided: { decision: id % 4 === 0 ? "waive" : "deny" },
    }));
    const [lesson] = await passing(traces, kind);
    expect(lesson.trigger).toContainEqual({ fact: "charge", op: "atMost", value: 100 });
  });
});
