import { currentToolCall } from "overrule/server";
import { z } from "zod";
import { carryOut } from "./carry-out.ts";
import { TICKETS, ticketOfOrder } from "./tickets.ts";
import { ACTIONS, type ActionName } from "./tools.ts";

export interface OwnTool {
  name: string;
  description: string;
  parameters: z.ZodType;
  execute(args: unknown, context?: { toolCallId: string }): Promise<unknown>;
}

const tool = <Args>(
  name: string,
  { description, parameters }: { description: string; parameters: z.ZodType<Args> },
  run: (args: Args) => object,
): OwnTool => ({
  name,
  description,
  parameters,
  execute: async (args) => run(parameters.parse(args)),
});

const acting = (name: ActionName) =>
  tool<object>(name, ACTIONS[name], (args) => {
    // The desk keeps these ids with each action, for its Undo button.
    const { threadId = "", callId = "" } = currentToolCall() ?? {};
    return carryOut({ name, arguments: args }, { threadId, callId });
  });

/** The tools that the agent runs on the server, with nobody asked. Refunds and exchanges are the page's tools. */
export const ownTools = [
  tool(
    "get_customer",
    { description: "Finds a customer.", parameters: z.object({ customer_id: z.string() }) },
    ({ customer_id }) =>
      TICKETS.find(({ customer }) => customer.customer_id === customer_id)?.customer ?? {
        error: "There is no such customer.",
      },
  ),
  tool(
    "get_order",
    { description: "Finds an order.", parameters: z.object({ order_id: z.string() }) },
    ({ order_id }) => ticketOfOrder(order_id)?.order ?? { error: "There is no such order." },
  ),
  acting("issue_credit"),
  acting("cancel_order"),
];
