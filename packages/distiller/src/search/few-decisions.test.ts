import { createHistory, defineKind, draftSchema, priceOf, replay, UsedConditions } from "@overrule/core";
import { describe, expect, it } from "vitest";
import { decided, expense, times } from "../../../../test/expense.ts";
import { reasonMismatch } from "./reason-fit.ts";

const { spec } = defineKind({ ...expense, stakes: undefined });
function historyOf(traces) {
  const history = createHistory(spec);
  for (const trace of traces) history.put(trace);
  return history;
}
/** Claims that cycle through 0 to 6 nights, and of which every fifth has no receipt. */
const claims = (count, decide) =>
  times(count, (n) => {
    const facts = { total: 100 + 15 * n, nights: n % 7, hasReceipt: n % 5 > 0 };
    return decided(decide(facts), facts);
  });
const nights = (op, value) => ({ fact: "nights", op, value });
const noReceipt = { fact: "hasReceipt", op: "is", value: false };
const lessonOf = (id, decision, trigger, exceptions = []) => ({
  ...draftSchema.parse({ trigger, exceptions, action: { decision } }),
  id,
  version: 1,
});

describe("a condition's price", () => {
  const history = historyOf(claims(100, () => "refuse"));
  const price = (condition, used) => priceOf(history, [condition], new Map(), used);

  it("counts only the thresholds that a fact has", () => {
    // Nights run from 0 to 6, which gives half as many thresholds as a continuous number is charged for.
    expect(price({ fact: "total", op: "atLeast", value: 500 }) - price(nights("atLeast", 4))).toBeCloseTo(1);
  });

  it("is lowest for either side of another rule's split, and highest for a fact that no rule reads", () => {
    const used = new UsedConditions(history, [{ trigger: [nights("atLeast", 4)], exceptions: [] }]);
    expect(price(nights("atMost", 3), used)).toBe(price(nights("atLeast", 4), used));
    expect(price(nights("atLeast", 4), used)).toBeLessThan(price(nights("atLeast", 2), used));
    expect(price(noReceipt, used)).toBeGreaterThan(price(noReceipt));
  });
});

describe("a verdict beside an active lesson", () => {
  const active = lessonOf("L1", "query", [noReceipt]);
  const lesson = lessonOf("L2", "pay", [nights("atLeast", 6), { fact: "total", op: "atLeast", value: 1000 }]);
  /** Five corrections for the lesson, among cases with a receipt of which a fifth are corrected too. */
  const verdictWith = (isCoveredCorrected) => {
    const traces = times(125, (n) => {
      if (n % 25 === 0) return decided("pay", { nights: 6, total: 1000 + n });
      const facts = { nights: n % 6, total: 100 + 15 * n, hasReceipt: n % 2 === 0 };
      if (facts.hasReceipt) return decided(n % 8 === 0 ? "pay" : "refuse", facts);
      return decided(isCoveredCorrected(n) ? "refuse" : "query", facts);
    });
    return replay(historyOf(traces), lesson, [active]).summary.verdict;
  };

  it("passes where what stays wrong is far more than the noise under that lesson", () => {
    expect(verdictWith(() => false)).toBe("pass");
  });

  it("stays thin where people go against that lesson just as often", () => {
    expect(verdictWith((n) => n % 6 === 1)).toBe("thin");
  });
});

describe("reasons that speak of a fact", () => {
  const history = historyOf(claims(200, ({ hasReceipt }) => (hasReceipt ? "refuse" : "pay")));
  const fixed = history.select({ trigger: [noReceipt], exceptions: [] }).subarray(0, 10);
  const mismatch = (fact, trigger) =>
    reasonMismatch({ history, bitsPerFix: 4, mentions: () => [fact] }, { trigger, exceptions: [] }, fixed);

  it("count against a rule that does not read it", () => {
    expect(mismatch("hasReceipt", [noReceipt])).toBe(0);
    expect(mismatch("nights", [noReceipt])).toBeCloseTo(12);
  });

  it("do not pay for a condition that nearly every case meets", () => {
    expect(mismatch("nights", [noReceipt, nights("atLeast", 1)])).toBe(mismatch("nights", [noReceipt]));
  });
});
