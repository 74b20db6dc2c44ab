import { z } from "zod";

const order_id = z.string();
const amount = z.number().positive().describe("In US dollars");

/** The support agent's tools that change something. */
export const ACTIONS = {
  refund_order: {
    description: "Refunds an order. A person approves it first.",
    parameters: z.object({ order_id, amount, cause: z.enum(["changed_mind", "damaged"]) }),
  },
  exchange_item: {
    description: "Sends a replacement for an order's item. A person approves it first.",
    parameters: z.object({ order_id }),
  },
  issue_credit: {
    description: "Gives the customer store credit, as an apology.",
    parameters: z.object({ order_id, amount }),
  },
  cancel_order: {
    description: "Cancels an order that has not shipped.",
    parameters: z.object({ order_id }),
  },
};

export type ActionName = keyof typeof ACTIONS;

export const isAction = (name: string): name is ActionName => Object.hasOwn(ACTIONS, name);

export interface Call {
  name: string;
  arguments: object;
}

/** What Overrule knows a call by, which an undo has to name. */
export interface CallRef {
  threadId: string;
  callId: string;
}
