import { defineKind } from "overrule";
import { z } from "zod";

export const expense = defineKind({
  name: "expense",
  tool: "decide_expense",
  facts: z.object({
    amount: z.number().meta({ currency: "USD" }),
    category: z.enum(["meal", "hotel", "software"]),
    hasReceipt: z.boolean(),
    clientPresent: z.boolean(),
  }),
  action: z.object({
    decision: z.enum(["approve", "reject"]),
    reimbursement: z.number().nonnegative().meta({ currency: "USD" }).optional(),
  }),
  stakes: "amount",
  policy: "Reject a claim with no receipt, and a meal above $75. Reimburse any other in full.",
});

export type Facts = z.infer<typeof expense.facts>;
export type Action = z.infer<typeof expense.action>;
