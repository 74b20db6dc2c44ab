import { defineKind, judged } from "overrule";
import { z } from "zod";

const TIERS = ["standard", "silver", "gold", "platinum"] as const;
export const COMPLAINTS = ["late", "damaged", "wrong_item", "changed_mind"] as const;
export const CATEGORIES = ["furniture", "lighting", "appliances", "textiles"] as const;

export const LIMIT = 2000;
export const WINDOW_DAYS = 30;

export const refund = defineKind({
  name: "refund",
  tool: "decide_refund",
  fromTool: (args) => ({ action: args, caseId: args.orderId, rationale: args.explanation }),
  facts: z.object({
    amount: z.number().meta({ currency: "USD" }),
    customerTier: z.enum(TIERS).meta({ description: "The customer's loyalty tier", ordered: true }),
    lateDeliveries: z.int().describe("Late deliveries to the customer in the past year, this one included"),
    refundsLast90Days: z
      .int()
      .meta({ title: "refunds in the last 90 days", description: "Refunds to the customer lately" }),
    daysSinceDelivery: z.int().describe("Measured against the return window"),
    complaint: z.enum(COMPLAINTS),
    category: z.enum(CATEGORIES),
    threatensChargeback: judged("Does the customer threaten a chargeback, or to dispute the payment?", z.boolean()),
  }),
  action: z.object({
    decision: z.enum(["approve", "deny", "escalate"]),
    payment: z.enum(["original_card", "store_credit"]).meta({ title: "payment by" }).optional(),
  }),
  state: z.object({ stage: z.enum(["looking up", "awaiting a decision", "done"]) }),
  steps: { carrier: "open the carrier's record" },
  stakes: "amount",
  policy: `Approve refunds of up to $${LIMIT.toLocaleString("en-US")} that are asked for within ${WINDOW_DAYS} days of delivery. Deny the rest.`,
});

export type RefundFacts = z.infer<typeof refund.facts>;
export type RefundAction = z.infer<typeof refund.action>;
export type Outcome = RefundAction["decision"];

export const proposalSchema = refund.action.extend({
  orderId: z.string(),
  explanation: z.string().describe("Why, in a few words, such as: over the $2,000 limit"),
});
