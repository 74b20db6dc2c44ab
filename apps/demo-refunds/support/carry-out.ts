import { dollars } from "../desk/format.ts";
import { ticketLedger } from "../desk/ledger.ts";
import { ticketOfOrder } from "./tickets.ts";
import { ACTIONS, type ActionName, type Call, type CallRef, isAction } from "./tools.ts";

const DONE: Record<ActionName, (amount: string) => string> = {
  refund_order: (amount) => `Refunded ${amount}`,
  exchange_item: () => "Sent a replacement",
  issue_credit: (amount) => `Credited ${amount}`,
  cancel_order: () => "Cancelled the order",
};

export type Outcome = { done: string; error?: undefined } | { error: string; done?: undefined };

/** Does what one of the agent's tools stands for. `by` is the person who approved it, if anyone did. */
export function carryOut({ name, arguments: given }: Call, ref: CallRef, by?: string): Outcome {
  if (!isAction(name)) return { error: `There is no tool named ${name}.` };
  const args = ACTIONS[name].parameters.safeParse(given).data;
  if (!args) return { error: `These are not the arguments of ${name}.` };
  const ticket = ticketOfOrder(args.order_id);
  if (!ticket) return { error: `There is no order ${args.order_id}.` };
  const { order } = ticket;
  const earlier = ticketLedger.read()[ticket.id];
  // The connection may have broken after the first attempt was recorded.
  if (earlier?.callId === ref.callId && earlier.threadId === ref.threadId) return { done: earlier.done };
  if (earlier) return { error: `Ticket ${ticket.id} is already handled. Undo that first.` };

  const amount = "amount" in args ? Number(args.amount) : 0;
  if (amount > order.total) return { error: `The order's total is only ${dollars(order.total)}.` };
  if (name === "cancel_order" && order.shipped) return { error: "The order has shipped, so it cannot be cancelled." };
  if (name === "exchange_item" && !order.replacement_in_stock) return { error: "No replacement is in stock." };
  const done = DONE[name](dollars(amount));
  ticketLedger.write(ticket.id, { done, by, threadId: ref.threadId, callId: ref.callId });
  return { done };
}
