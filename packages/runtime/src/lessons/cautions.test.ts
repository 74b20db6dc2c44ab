import { describe, expect, it } from "vitest";
import { useDatabase } from "../../../../test/databases.ts";
import { decided, expense, FACTS, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";

const nights = (op, value) => ({ fact: "nights", op, value });
const REFUSE = { trigger: [nights("atLeast", 9)], action: { decision: "refuse" } };

describe("a draft", () => {
  const app = useRuntime(useDatabase());
  const tried = (lesson, rest) => app.admin("POST /v1/lessons/replay", { kind: "expense", lesson, ...rest });
  const codes = async (lesson, rest) => (await tried(lesson, rest)).cautions.map(({ code }) => code);
  async function active(level) {
    await app.send(times(4, () => decided("pay")));
    await app.approve(await app.propose({ ...LONG_TRIPS, level }));
  }

  it.each([
    ["bounds that cross", { trigger: [nights("above", 5), nights("below", 2)] }],
    ["no whole number between its bounds", { trigger: [nights("above", 3), nights("below", 4)] }],
    [
      "every choice ruled out",
      { trigger: [{ fact: "grade", op: "notIn", value: ["junior", "mid", "senior", "director"] }] },
    ],
    ["a fact that is missing and has a value", { trigger: [nights("above", 3), { fact: "nights", op: "missing" }] }],
    ["an exception as wide as itself", { exceptions: [[nights("atLeast", 2)]] }],
    ["exceptions that cover it together", { exceptions: [[nights("atMost", 12)], [nights("atLeast", 13)]] }],
  ])("can never match with %s", async (_, change) => {
    expect(await codes({ ...REFUSE, ...change })).toEqual(["never_matches"]);
  });

  it("can match on a single value, or between two amounts", async () => {
    const total = (op, value) => ({ fact: "total", op, value });
    expect(await codes({ ...REFUSE, trigger: [nights("above", 3), nights("below", 5)] })).toEqual([]);
    expect(await codes({ ...REFUSE, trigger: [total("above", 3), total("below", 4)] })).toEqual([]);
  });

  it("contradicts a gate where a case could match both, although none has yet", async () => {
    await active("gate");
    expect((await tried(REFUSE)).cautions).toMatchObject([{ code: "contradicts_gate", lesson: { id: "L1" } }]);
    const avoiding = { ...REFUSE, action: { decision: null }, avoid: { decisions: ["pay"] } };
    for (const lesson of [avoiding, { ...REFUSE, overrides: ["L1"] }, { ...REFUSE, level: "gate" }])
      expect(await codes(lesson)).toEqual(["contradicts_gate"]);
    for (const change of [
      { trigger: [nights("atMost", 3)] },
      { trigger: [], exceptions: [[nights("atLeast", 4)]] },
      { action: { decision: "pay" } },
      { level: "gate", overrides: ["L1"] },
    ])
      expect(await codes({ ...REFUSE, ...change })).toEqual([]);
    expect(await codes(REFUSE, { revises: "L1" })).toEqual([]);
  });

  it("that is a gate contradicts advice too", async () => {
    await active("advise");
    expect([await codes(REFUSE), await codes({ ...REFUSE, level: "gate" })]).toEqual([[], ["contradicts_gate"]]);
  });

  it("names a decision in any letter case, be it declared or only seen", async () => {
    await app.admin("POST /v1/kinds", { spec: { ...expense.spec, openDecisions: true } });
    await app.send(decided("pay"), decided("ask_manager"));
    for (const decision of ["Pay", "Ask manager"])
      expect((await tried({ ...LONG_TRIPS, action: { decision } })).replay.fixed).toBe(1);
    const stored = await app.propose({ ...LONG_TRIPS, action: { decision: "PAY" }, avoid: { decisions: ["Refuse"] } });
    expect(stored).toMatchObject({ action: { decision: "pay" }, avoid: { decisions: ["refuse"] } });

    const avoid = { decisions: ["refuse", "hold_back"] };
    await app.approve(await app.propose({ ...LONG_TRIPS, action: { decision: null }, avoid, level: "gate" }));
    for (const decision of ["Refuse", "Hold Back"]) {
      const checked = await app.admin("POST /v1/check", { kind: "expense", facts: FACTS, proposed: { decision } });
      expect(checked.outcome).toBe("stopped");
    }
  });

  it("once active, is tried on a case with each proposal and each tool that it forbids", async () => {
    await app.send(times(4, () => decided("pay")));
    await app.approve(await app.propose({ ...LONG_TRIPS, avoid: { tools: ["void_claim"] }, level: "gate" }));
    const outcomes = async (facts) => {
      const { checks } = await app.admin("POST /v1/recall/explain", { kind: "expense", facts });
      return Object.fromEntries(checks.map(({ proposed, tool, outcome }) => [proposed?.decision ?? tool, outcome]));
    };
    for (const facts of [FACTS, {}])
      expect(await outcomes(facts)).toEqual({
        pay: "clear",
        refuse: "stopped",
        query: "stopped",
        void_claim: "stopped",
      });
    expect(new Set(Object.values(await outcomes({ nights: 0 })))).toEqual(new Set(["clear"]));
  });
});
