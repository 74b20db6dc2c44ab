import { defineKind, describeAction, editable } from "@overrule/core";
import { expect, it } from "vitest";
import { z } from "zod";
import { actionInWords } from "./action-in-words.ts";

const { spec } = defineKind({
  name: "refund",
  facts: z.object({}),
  action: z.object({
    decision: z.enum(["pay_back", "deny"]),
    amount: z.number().meta({ currency: "USD" }),
    days: z.number(),
    method: z.enum(["gift_card", "cash"]),
    urgent: z.boolean(),
    due: z.iso.date(),
    note: z.string(),
    reply: z.string(),
  }),
  editable: editable("reply"),
});

it.each([
  { decision: "deny" },
  { decision: "pay_back", amount: 5000, days: 1234.5, method: "gift_card" },
  { decision: "pay_back", amount: 12.5, days: 0, urgent: false, due: "2026-03-01", reply: "Dear Ann" },
])("words an action as a lesson does: %j", (action) => {
  expect(actionInWords(action, spec)).toBe(describeAction(spec, action));
});

it("shows text in quotes, on one line, and without characters that hide or reorder it", () => {
  expect(actionInWords({ decision: "deny", note: "Total < $5\nsee \u202eledger" }, spec)).toBe(
    'deny, with note "Total < $5 see ledger"',
  );
});
