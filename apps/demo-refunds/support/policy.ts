import type { Ticket } from "./tickets.ts";
import type { Call } from "./tools.ts";

const CREDIT = 25;

export const POLICY = `Refund a return or a damaged item in full. Give $${CREDIT} of credit for a late delivery. Cancel an order on request if it has not shipped.`;

/** The lookups that come before any action. */
export const lookupsFor = ({ order, customer }: Ticket) => [
  { name: "get_customer", arguments: { customer_id: customer.customer_id }, result: customer },
  { name: "get_order", arguments: { order_id: order.order_id }, result: order },
];

/** The written policy: all that the rule-based agent knows by itself. */
export function callByPolicy({ topic, order: { order_id, total } }: Ticket): Call {
  if (topic === "late") return { name: "issue_credit", arguments: { order_id, amount: CREDIT } };
  if (topic === "cancellation") return { name: "cancel_order", arguments: { order_id } };
  return { name: "refund_order", arguments: { order_id, amount: total, cause: topic } };
}
