import { expect, it } from "vitest";
import { z } from "zod";
import { applies } from "../condition/evaluate.ts";
import { defineKind } from "../define/kind.ts";
import { factsFor } from "../lesson/facts-for.ts";
import { draftSchema } from "../lesson/lesson.ts";
import { createRecall } from "../recall/recall.ts";
import { createDataset } from "./dataset.ts";
import { whyNoAdapter } from "./eligibility.ts";
import { answerMessage, readAnswer } from "./prompt.ts";
import { createAdapterRouter } from "./route.ts";

const { spec } = defineKind({
  name: "return",
  facts: z.object({
    deliveredAt: z.iso.date(),
    items: z.array(z.object({ price: z.number() })),
    tier: z.enum(["basic", "gold"]),
    opened: z.boolean(),
    coupon: z.int().optional(),
    gender: z.enum(["f", "m", "x"]),
    email: z.string(),
  }),
  action: z.object({ decision: z.enum(["accept", "accept_partly", "decline"]), fee: z.number().optional() }),
});
const lessonOf = (id, trigger, rest = {}) => ({
  id,
  version: 1,
  ...draftSchema.parse({ trigger, action: { decision: "accept" }, ...rest }),
});
const [GOLD, OPENED] = [
  { fact: "tier", op: "in", value: ["gold"] },
  { fact: "opened", op: "is", value: true },
];
const now = Date.parse("2026-06-01");

function datasetOf(lesson, prompt = {}, sources = []) {
  let state = 7;
  function random() {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  }
  return createDataset(spec, [lesson], sources, { prompt: { answer: "json", ...prompt }, size: 40, now, random })
    .dataset;
}

it("makes up matches and near misses for derived facts, missing facts and exceptions", () => {
  const trigger = [
    { fact: "age(deliveredAt)", op: "above", value: 30 },
    { fact: "sum(items[].price)", op: "atLeast", value: 500 },
    { fact: "coupon", op: "missing" },
  ];
  const action = { decision: "accept", fee: { of: "sum(items[].price)", share: 0.1 } };
  const lesson = lessonOf("L1", trigger, { exceptions: [[GOLD, OPENED]], action });
  const { train, test } = datasetOf(lesson);
  expect([train.length, test.length]).toEqual([60, 50]);
  for (const { facts, action } of [...train, ...test]) {
    const read = factsFor(spec, lesson, { facts, now });
    expect(applies(lesson, read)).toBe(action !== null);
    if (action) expect(action.fee).toBeCloseTo(read["sum(items[].price)"] / 10, 1);
    expect(Object.keys(facts).filter((name) => name === "gender" || name === "email")).toEqual([]);
  }
  const misses = train.filter(({ action }) => !action).map(({ facts }) => facts);
  expect(misses.some(({ tier, opened }) => tier === "gold" && opened)).toBe(true);
  expect(misses.some(({ coupon }) => coupon !== undefined)).toBe(true);
});

it("never teaches one case's amount on another, or to leave out a required one", () => {
  const lesson = lessonOf("L1", [GOLD]);
  const corrections = (feeOf) =>
    [10, 20, 30, 40, 50].map((coupon) => ({
      lesson: "L1",
      now,
      facts: { tier: "gold", coupon },
      decided: { decision: "accept", fee: feeOf(coupon) },
    }));
  const mostlyCoupon = corrections((coupon) => (coupon === 30 ? 777 : coupon));
  const others = datasetOf(lesson, {}, mostlyCoupon).train.filter(({ action }) => action);
  expect(others.filter(({ action, facts }) => action.fee !== facts.coupon).length).toBeLessThan(2);
  const haggled = corrections((coupon) => coupon * 2 + 1);
  expect(() => datasetOf(lesson, {}, haggled)).toThrow("would learn to guess it");
  expect(datasetOf(lesson, { answer: "decision" }, haggled).train).toHaveLength(60);
  const tools = JSON.stringify([{ name: "decide", parameters: { required: ["decision", "fee"] } }]);
  expect(() => datasetOf(lesson, { answer: "tool", tool: "decide", tools })).toThrow('requires "fee"');
});

it("refuses a lesson whose prompts are too few to hold any out", () => {
  expect(() => datasetOf(lessonOf("L1", [GOLD]), { case: "{{id}} {{tier}} {{opened}}" })).toThrow(
    "too few different cases",
  );
});

it("says which lessons cannot have an adapter", () => {
  expect(whyNoAdapter(spec, lessonOf("L1", [GOLD], { level: "gate" }))).toBeUndefined();
  expect(whyNoAdapter(spec, lessonOf("L1", [GOLD], { action: { decision: null } }))).toContain("no decision");
  expect(whyNoAdapter(spec, lessonOf("L1", [{ fact: "proposed(fee)", op: "above", value: 1 }]))).toContain("proposal");
});

it("writes and reads answers in the form that was asked for, and no other", () => {
  const tool = { answer: "tool", tool: "decide", arguments: { order: "W{{id}}" } };
  const [call] = answerMessage(spec, tool, { id: "12", facts: {}, now }, { decision: "accept", fee: 5 }).tool_calls;
  expect(call.function).toEqual({ name: "decide", arguments: { decision: "accept", fee: 5, order: "W12" } });
  expect(readAnswer(spec, tool, `<tool_call>${JSON.stringify(call.function)}</tool_call>`)).toEqual({
    decision: "accept",
    fee: 5,
  });
  expect(readAnswer(spec, tool, '{"name":"other","arguments":{"decision":"accept"}}')).toBeUndefined();
  const word = (text) => readAnswer(spec, { answer: "decision" }, text)?.decision;
  expect(["Accept.", "accept partly", "acceptable", "I cannot accept"].map(word)).toEqual([
    "accept",
    "accept_partly",
    undefined,
    undefined,
  ]);
});

it("routes to an adapter only where it advises exactly what recall does", () => {
  const lessons = [lessonOf("L1", [GOLD]), lessonOf("L2", [OPENED])];
  const adapterOf = (id, ...own) => ({
    id,
    baseModel: "a/b",
    lessons: own.map(({ id, version }) => ({ id, version })),
  });
  function routed(adapter, facts, asking = {}) {
    const recall = createRecall(spec, lessons)(facts, { actor: null, teams: [], ...asking });
    return createAdapterRouter(spec, lessons, [adapter]).route(recall, { facts })?.id;
  }
  const [one, group] = [adapterOf("one", lessons[0]), adapterOf("group", ...lessons)];
  const [gold, both] = [
    { tier: "gold", opened: false },
    { tier: "gold", opened: true },
  ];
  expect([routed(one, gold), routed(group, gold), routed(group, both)]).toEqual(["one", "group", "group"]);
  expect(routed(one, both)).toBeUndefined();
  expect(routed(group, both, { isHeldOut: ({ id }) => id === "L2" })).toBeUndefined();
  expect(routed(group, both, { isMuted: ({ id }) => id === "L2" })).toBeUndefined();
  expect(routed(group, { tier: "gold" })).toBeUndefined();
});
