import { defineAgent, defineKind, sentencesOf } from "@overrule/core";
import { expect, it } from "vitest";
import { z } from "zod";
import { statedRule } from "./stated-rule.ts";

const { spec: refund } = defineKind({
  name: "refund",
  facts: z.object({
    amount: z.number(),
    hasPhoto: z.boolean(),
    noInvoice: z.boolean(),
    labelMissing: z.boolean(),
    dueAt: z.iso.date(),
    tier: z.enum(["standard", "gold", "platinum"]),
    pastRefunds: z.int(),
    deliveredAt: z.iso.date(),
  }),
  action: z.object({ decision: z.enum(["approve", "deny", "escalate"]) }),
  steps: { order_history: "open the order history" },
  stakes: "amount",
});

const base = defineAgent({ name: "support" }).spec;
const agent = {
  ...base,
  decisions: [...base.decisions, "issue_refund", "cancel_order"],
  facts: [{ name: "order.has_photo", type: "boolean", nested: true }],
  parameters: [{ name: "amount", type: "number" }],
  agent: {
    acting: [],
    tools: [
      { name: "get_order", arguments: [] },
      { name: "get_customer", arguments: [] },
      { name: "issue_refund", arguments: ["amount"] },
      { name: "cancel_order", arguments: [] },
    ],
  },
};

function brief(draft) {
  if (!draft) return undefined;
  const when = draft.trigger.map(({ fact, op, value }) => `${fact} ${op} ${value}`).join(", ");
  return `${when} -> ${[draft.action.decision ?? [], draft.steps, draft.avoid.decisions.map((one) => `not ${one}`)].flat()}`;
}

it.each([
  ["never refund over 500 without a photo", "amount above 500, hasPhoto is false -> not approve"],
  ["Refunds over $1,500 need a photo.", "amount above 1500, hasPhoto is false -> not approve"],
  ["don't approve if there is no photo", "hasPhoto is false -> not approve"],
  [
    "Always escalate refunds of more than 2000 unless the customer is gold or platinum",
    "amount above 2000, tier notIn gold,platinum -> escalate",
  ],
  ["deny anything delivered over 2 months ago", "age(deliveredAt) above 60 -> deny"],
  ["escalate when they have at least 3 past refunds", "pastRefunds atLeast 3 -> escalate"],
  ["nunca reembolses más de 500", "amount above 500 -> not approve"],
  ["check the order history first", " -> order_history"],
  ["never refund over 1.5k", "amount above 1500 -> not approve"],
  ["never refund over 500 except when they are gold", "amount above 500, tier notIn gold -> not approve"],
  ["never refund without a photo if it is over 500", "amount above 500, hasPhoto is false -> not approve"],
  ["never refund over 500 without a receipt", undefined],
  ["never refund over 500 on Fridays", undefined],
  ["never refund more than 50% of it", undefined],
  ["escalate if gold or over 500", undefined],
  ["don't check the order history first", undefined],
  ["never refund", undefined],
  ["never mention refunds to gold customers", undefined],
])("reads %j for a kind as %j", (text, expected) => {
  expect(brief(statedRule(refund, text))).toBe(expected);
});

it.each([
  "you approved over 500 again",
  "that's wrong, you approved over 500 without a photo",
  "why did you approve over 500",
  "don't always escalate over 500",
  "you don't have to escalate under 500",
  "refunds over 500 don't need a photo",
  "refunds under 500 need no photo",
  "refunds over 500 need approval",
  "escalate non-gold customers",
  "escalate over 500. approve gold",
  "never refund over 500 and under 10",
  "never refund without a photo over 500",
  "never refund over 500 unless gold with a photo",
  "never refund without an invoice",
  "never refund without a label",
  "never refund over 3 items",
  "never refund over 2m",
  "escalate if due within 3 days",
  "always refund under 20 without checking the order history",
])("leaves %j a note, since a rule would say something else", (text) => {
  expect(brief(statedRule(refund, text))).toBeUndefined();
});

const LOOK_FIRST = "proposed(decision) in issue_refund, called(get_order) is false -> (no call)";
it.each([
  [
    "never refund over 500 without a photo",
    "proposed(decision) in issue_refund, proposed(amount) above 500, order.has_photo is false -> (no call)",
  ],
  ["always look up the order before you refund", LOOK_FIRST],
  ["don't refund without checking the order", LOOK_FIRST],
  ["look up the order first", LOOK_FIRST, ["issue_refund"]],
  ["look up the order first", undefined],
  ["refund before you look up the order", undefined],
  ["check the weather before you refund", undefined],
])("reads %j for an agent as %j", (text, expected, corrected = []) => {
  const draft = statedRule(agent, text, corrected);
  expect(brief(draft)).toBe(expected);
  if (draft) expect(sentencesOf(agent, draft).title).toMatch(/refund/i);
});
