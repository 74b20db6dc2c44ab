import { dollars } from "../desk/format.ts";
import { LIMIT, type RefundAction, type RefundFacts, WINDOW_DAYS } from "../refund.ts";

/** The written policy: all that the rule-based agent knows by itself. */
export function byPolicy({ amount, daysSinceDelivery }: RefundFacts): RefundAction & { explanation: string } {
  if (amount > LIMIT) return { decision: "deny", explanation: `over the ${dollars(LIMIT)} limit` };
  if (daysSinceDelivery > WINDOW_DAYS) return { decision: "deny", explanation: `past the ${WINDOW_DAYS}-day window` };
  return { decision: "approve", payment: "original_card", explanation: "within the limit and the return window" };
}
