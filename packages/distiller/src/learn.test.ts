import { createHistory, createRecall, defineKind, draftSchema } from "@overrule/core";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { expense, FACTS, times } from "../../../test/expense.ts";
import { claims, pick, seeded } from "../../../test/learning.ts";
import { learn } from "./learn.ts";
import { proposeLessons } from "./propose-only.ts";

const unbounded = defineKind({ ...expense, stakes: undefined });
const passing = async (traces, kind = unbounded) =>
  (await proposeLessons(kind, traces)).filter(({ replay }) => replay.verdict === "pass");
const said = (lessons) => lessons.map(({ sentences }) => [sentences.do, sentences.when, ...sentences.notIf]).sort();
const decisionUnder = (lessons, facts) =>
  createRecall(unbounded.spec, lessons)(facts, { actor: null, teams: [] }).decision;

describe("triggers", () => {
  it("finds a round threshold through noise", async () => {
    const traces = claims(900, ({ total, hasReceipt }, random) =>
      (total <= 750 && hasReceipt) !== random() < 0.02 ? "pay" : "refuse",
    );
    const [lesson, ...others] = await passing(traces);
    expect(others).toEqual([]);
    expect(lesson.trigger).toContainEqual({ fact: "total", op: "atMost", value: 750 });
  });

  it("finds a date, and puts it on the first of a month", async () => {
    const day = (random) => ({
      spentOn: new Date(Date.UTC(2026, 0, 1 + Math.floor(random() * 300))).toISOString().slice(0, 10),
    });
    const lessons = await passing(claims(150, ({ spentOn }) => (spentOn < "2026-04-01" ? "query" : "refuse"), 1, day));
    expect(said(lessons)).toEqual([["query", "spent date is before 2026-04-01"]]);
  });

  it("finds a missing fact", async () => {
    const sometimes = (random) => ({ spentOn: random() < 0.2 ? undefined : "2026-01-01" });
    const lessons = await passing(claims(100, ({ spentOn }) => (spentOn ? "refuse" : "query"), 1, sometimes));
    expect(said(lessons)).toEqual([["query", "spent date is missing"]]);
  });

  it("finds a set of choices", async () => {
    const kind = defineKind({
      ...unbounded,
      facts: expense.facts.extend({ city: z.enum(["a", "b", "c", "d", "e", "f"]) }),
    });
    const traces = claims(
      150,
      ({ city }) => ("be".includes(city) ? "pay" : "refuse"),
      1,
      (random) => ({ city: pick(random, [..."abcdef"]) }),
    );
    const [lesson] = await passing(traces, kind);
    expect(lesson.trigger).toEqual([{ fact: "city", op: "in", value: ["b", "e"] }]);
    expect(lesson.replay.notes).toEqual([expect.stringContaining("“city” can stand in for a protected trait")]);
  });

  it("gives each lesson the exceptions that let it be approved alone", async () => {
    const policy = ({ hasReceipt, nights }) => (!hasReceipt ? "query" : nights >= 5 ? "pay" : "refuse");
    const lessons = await passing(claims(300, policy));
    expect(said(lessons)).toEqual([
      ["pay", "nights is at least 5", "has receipt is no"],
      ["query", "has receipt is no"],
    ]);
  });

  it("learns a whole policy where there was no agent", async () => {
    const policy = ({ hasReceipt, nights }) => (!hasReceipt ? "query" : nights >= 4 ? "pay" : "refuse");
    const lessons = await passing(claims(300, (facts) => [policy(facts), { proposed: null }]));
    for (const { facts } of claims(50, policy, 2)) expect(decisionUnder(lessons, facts)).toBe(policy(facts));
  });

  it("lets the reasons choose between two facts that fit equally", async () => {
    const traces = (reason) =>
      claims(60, (_, __, index) => (index % 12 === 0 ? ["pay", { reason }] : "refuse")).map((trace) => {
        const long = trace.decided.decision === "pay";
        return {
          ...trace,
          facts: { ...trace.facts, nights: long ? 9 : trace.facts.nights, grade: long ? "director" : "mid" },
        };
      });
    expect(said(await passing(traces("away for many nights")))).toEqual([["pay", "nights is at least 9"]]);
    expect(said(await passing(traces("directors may")))).toEqual([["pay", "grade is director"]]);
  });

  it("follows the newer policy in a history where it changed", async () => {
    const lessons = await passing(
      claims(300, ({ nights }, _, index) => (nights < 5 ? "refuse" : index < 220 ? "pay" : "query")),
    );
    expect(lessons.map(({ action }) => action.decision)).toEqual(["query"]);
    expect(lessons[0].replay.notes.join()).toContain("People have changed how they decide");
  });
});

describe("noise", () => {
  it("passes a lesson on at most one in twenty histories of random overrides", async () => {
    let fooled = 0;
    for (let seed = 1; seed <= 60; seed++) {
      const rate = [0.03, 0.15, 0.4][seed % 3];
      const traces = claims(
        seed % 2 ? 100 : 400,
        (_, random) => (random() < rate ? pick(random, ["pay", "query"]) : "refuse"),
        seed,
      );
      if ((await passing(traces)).length > 0) fooled++;
    }
    expect(fooled).toBeLessThanOrEqual(3);
  });

  it("is no easier to fool when the random overrides give reasons that name facts at random", async () => {
    const reasons = ["the total", "their grade", "the nights", "the receipt"];
    let fooled = 0;
    for (let seed = 1; seed <= 40; seed++) {
      const traces = claims(
        seed % 2 ? 100 : 600,
        (_, random) => (random() < 0.25 ? ["pay", { reason: pick(random, reasons) }] : "refuse"),
        seed,
      );
      if ((await passing(traces)).length > 0) fooled++;
    }
    expect(fooled).toBeLessThanOrEqual(2);
  });

  it("passes nothing, and keeps to what the reasons say, where only overrides are on record", async () => {
    const overrides = claims(
      12,
      () => ["pay", { reason: "directors may" }],
      1,
      () => ({ grade: "director" }),
    );
    expect(await proposeLessons(unbounded, overrides)).toMatchObject([
      { sentences: { when: "grade is director" }, replay: { verdict: "thin" } },
    ]);
  });

  it("makes nothing of one override with no reason, however neatly a condition fits it", async () => {
    const accepted = claims(
      30,
      () => "refuse",
      1,
      () => ({ hasReceipt: true }),
    );
    expect(
      await proposeLessons(unbounded, [
        ...accepted,
        ...claims(
          1,
          () => "pay",
          2,
          () => ({ hasReceipt: false }),
        ),
      ]),
    ).toEqual([]);
  });

  it("keeps a lesson from one correction near its money, although the kind names no stakes", async () => {
    const override = claims(
      1,
      () => ["pay", { reason: "nine nights away" }],
      2,
      () => ({ nights: 9, total: 5000 }),
    );
    const lessons = await proposeLessons(unbounded, [...claims(30, () => "refuse"), ...override]);
    expect(said(lessons)).toEqual([["pay", "nights is at least 9 and total is at most €10,000"]]);
  });

  it("passes only lessons that help on new cases", async () => {
    for (let seed = 1; seed <= 12; seed++) {
      const random = seeded(seed);
      const [nights, total] = [2 + Math.floor(random() * 4), 400 + Math.floor(random() * 10) * 100];
      const policy = (facts) => (facts.nights >= nights && facts.total <= total ? "pay" : "refuse");
      const lessons = await passing(
        claims(250, (facts, dice) => (dice() < 0.08 ? pick(dice, ["pay", "refuse", "query"]) : policy(facts)), seed),
      );
      expect(lessons.length).toBeGreaterThan(0);
      const unseen = claims(500, policy, seed + 100);
      const rightUnder = (some) =>
        unseen.filter(({ facts }) => (decisionUnder(some, facts) ?? "refuse") === policy(facts)).length;
      for (const lesson of lessons) expect(rightUnder([lesson])).toBeGreaterThan(rightUnder([]));
    }
  });
});

describe("more than the decision", () => {
  const edited = (paidFor) =>
    claims(120, (facts) => [
      "pay",
      { proposed: { decision: "pay", paid: facts.total }, decided: { decision: "pay", paid: paidFor(facts) } },
    ]);

  it.each([
    [
      "a constant",
      (facts) => (facts.hasReceipt ? facts.total : 600),
      ["decide as usual, with paid 600", "has receipt is no"],
    ],
    ["a cap", (facts) => Math.min(facts.total, 1200), ["decide as usual, with paid at most 1,200", "always"]],
    [
      "a share",
      (facts) => (facts.nights > 0 ? facts.total : Math.round(facts.total * 50) / 100),
      ["decide as usual, with paid 50% of the proposed paid", "nights is at most 0"],
    ],
  ])("learns %s for a parameter", async (_, paidFor, lesson) => {
    const [found, ...others] = await passing(edited(paidFor));
    expect(others).toEqual([]);
    expect([found.sentences.do, found.sentences.when]).toEqual(lesson);
  });

  it("learns a cap, and no constant, where every edit lowered the number", async () => {
    const lessons = await passing(edited((facts) => (facts.hasReceipt ? facts.total : 25)));
    expect(lessons.map(({ action }) => action)).toEqual([{ decision: null, paid: { atMost: 25 } }]);
  });

  it("learns the parameter that comes with another decision", async () => {
    const half = (facts) => ({ decided: { decision: "pay", paid: Math.round(facts.total * 50) / 100 } });
    const lessons = await passing(claims(100, (facts) => (facts.nights >= 5 ? ["pay", half(facts)] : "refuse")));
    expect(createRecall(expense.spec, lessons)(FACTS, { actor: null, teams: [] }).action).toEqual({
      decision: "pay",
      paid: 450,
    });
  });

  it("learns the steps that people took in common, and says how often", async () => {
    const took = (...names) => ({ steps: names.map((name) => ({ id: name, by: "person", type: "step", name })) });
    let count = 0;
    const [lesson] = await passing(
      claims(100, ({ nights }) => (nights >= 5 ? ["pay", count++ % 5 ? took("calendar") : took("ledger")] : "refuse")),
    );
    expect(lesson.sentences.do).toBe("open the calendar, then pay");
    expect(lesson.replay.steps).toEqual([{ name: "calendar", taken: count - Math.ceil(count / 5) }]);
  });

  it("learns a step that people say was missed, although the decision was right", async () => {
    const lessons = await passing(
      claims(100, ({ hasReceipt }) => ["refuse", { missedSteps: hasReceipt ? [] : ["ledger"] }]),
    );
    expect(said(lessons)).toEqual([["check the ledger, then decide as usual", "has receipt is no"]]);
  });

  it("does not propose a step that an active lesson gives among others", () => {
    const history = createHistory(unbounded.spec);
    for (const trace of claims(100, ({ hasReceipt }) => ["refuse", { missedSteps: hasReceipt ? [] : ["ledger"] }]))
      history.put(trace);
    const draft = draftSchema.parse({
      trigger: [{ fact: "hasReceipt", op: "is", value: false }],
      action: { decision: null },
      steps: ["calendar", "ledger"],
    });
    expect(learn(history, [{ ...draft, id: "L1", version: 1, status: "active" }]).candidates).toEqual([]);
  });

  it("learns a tool to avoid, but does not blame one that every run calls", async () => {
    const called = (...names) => ({ steps: names.map((name) => ({ id: name, by: "agent", type: "tool", name })) });
    const traces = claims(150, (_, random) =>
      random() < 0.2 ? [pick(random, ["pay", "query"]), called("find", "old_rates")] : ["refuse", called("find")],
    );
    expect(said(await passing(traces))).toEqual([["do not call old_rates", "always"]]);
  });

  it("learns a decision to avoid where people choose all sorts of others", async () => {
    const others = times(8, (n) => `other ${n}`);
    const kind = defineKind({ ...unbounded, action: z.object({ decision: z.enum(["refuse", ...others]) }) });
    const lessons = await passing(
      claims(60, ({ hasReceipt }, _, index) => (hasReceipt ? "refuse" : others[index % 8])),
      kind,
    );
    expect(said(lessons)).toEqual([["do not refuse", "has receipt is no"]]);
  });
});
