import { expect, it } from "vitest";
import { z } from "zod";
import { defineKind } from "../kind/define.ts";
import { readAnswer } from "./answer.ts";

const kindWith = (rest = {}, decisions = ["approve", "deny", "escalate"]) =>
  defineKind({
    name: "k",
    facts: z.object({}),
    action: z.object({ decision: z.enum(decisions), amount: z.number().optional() }),
    steps: { ledger: "check the ledger" },
    ...rest,
  });
const proposed = { decision: "approve", amount: 10 };
const read = (answer, kind = kindWith({ rejected: "deny" })) => readAnswer(kind, answer, proposed);

it.each([
  [true, proposed],
  ["Accepted", proposed],
  ['{"accepted":true}', proposed],
  [JSON.stringify('{"approved":true}'), proposed],
  [[{ type: "text", text: "yes" }], proposed],
  [false, { decision: "deny" }],
  [{ approved: false, editedArgs: { amount: 4 } }, { decision: "deny" }],
  ["ESCALATE", { decision: "escalate" }],
  [{ decision: "escalate", secret: 1 }, { decision: "escalate" }],
  [
    { approved: true, editedArgs: { amount: 4 } },
    { decision: "approve", amount: 4 },
  ],
  [{ approved: true, toolCall: { arguments: { decision: "deny" } } }, { decision: "deny" }],
])("reads %j", (answer, decided) => expect(read(answer).decided).toEqual(decided));

it.each(["", null, '{"status":"cancelled"}'])("finds no decision in %j", (answer) =>
  expect(read(answer)).toBeUndefined(),
);

it.each(["approved", "let me think", { decision: "shrug" }, { response: "x" }])("does not guess at %j", (answer) =>
  expect(() => read(answer)).toThrow("names no decision"),
);

it("takes a plain no for the other decision only where there is just one", () => {
  expect(read(false, kindWith({}, ["approve", "deny"])).decided).toEqual({ decision: "deny" });
  expect(() => read(false, kindWith())).toThrow("Give the kind `rejected` or `fromAnswer`");
});

it("reads edited arguments through the kind's mapping, and the host's own answers through `fromAnswer`", () => {
  const kind = kindWith({
    fromTool: ({ plan }) => ({ action: { decision: plan.verb, amount: plan.cents / 100 } }),
    fromAnswer: ({ plan }) => ({ editedArgs: { plan } }),
  });
  expect(read({ plan: { verb: "approve", cents: 250 } }, kind).decided).toEqual({ decision: "approve", amount: 2.5 });
});

it("keeps the reason and only declared missed steps", () => {
  const { why } = read({ approved: true, reason: " why ", oneOff: true, missedSteps: ["ledger", "free text"] });
  expect(why).toEqual({ reason: "why", oneOff: true, missedSteps: ["ledger"] });
});

it.each([
  ["confirm", "contact"],
  ["approved", "appeal"],
  ["accepted", "accelerate"],
])("reads %j as a yes beside the decision %j, which only begins alike", (answer, decision) => {
  expect(readAnswer(kindWith({}, ["pay", decision]), answer, { decision: "pay" }).decided).toEqual({ decision: "pay" });
});
