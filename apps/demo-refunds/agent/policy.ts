import { dollars } from "../desk/format.ts";
import { LIMIT, type Outcome, type RefundFacts, WINDOW_DAYS } from "../refund.ts";

/** The written policy: all that the rule-based agent knows by itself. */
export function byPolicy({ amount, daysSinceDelivery }: RefundFacts): { decision: Outcome; explanation: string } {
  if (amount > LIMIT) return { decision: "deny", explanation: `over the ${dollars(LIMIT)} limit` };
  if (daysSinceDelivery > WINDOW_DAYS) return { decision: "deny", explanation: `past the ${WINDOW_DAYS}-day window` };
  return { decision: "approve", explanation: "within the limit and the return window" };
}
