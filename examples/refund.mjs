// What the other examples share: a kind, the host's own orders, and the connection to Overrule.
import { defineKind } from "overrule";
import { connectOverrule } from "overrule/agent";
import { z } from "zod";

export const action = z.object({ decision: z.enum(["approve", "deny"]) });

export const refund = defineKind({
  name: "refund",
  tool: "decide_refund",
  facts: z.object({ amount: z.number(), lateDeliveries: z.int() }),
  action,
});

export const order = { id: "A-1043", amount: 5000, lateDeliveries: 3 };

/** Stands for the money moving. */
export const carriedOut = [];
export function carryOut({ decision }) {
  carriedOut.push(decision);
  return "Done.";
}

export const overrule = connectOverrule({
  url: process.env.OVERRULE_URL,
  key: process.env.OVERRULE_KEY,
  captureKey: process.env.OVERRULE_CAPTURE_KEY,
});
