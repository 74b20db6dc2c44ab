import { defineKind } from "overrule";
import { z } from "zod";

export const refund = defineKind({
  name: "refund",
  tool: "decide_refund", // the agent's tool call that carries its proposal
  facts: z.object({ amount: z.number(), customerTier: z.enum(["standard", "gold"]), lateDeliveries: z.int() }),
  action: z.object({ decision: z.enum(["approve", "deny", "escalate"]) }),
  stakes: "amount", // lessons reach only a little beyond the amounts in their evidence
});

// Stands in for a case from your database.
export const order = { id: "A-1043", facts: { amount: 5000, customerTier: "gold", lateDeliveries: 3 } };
