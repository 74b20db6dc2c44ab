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
  run: (args: Args, callId: string) => object,
): OwnTool => ({
  name,
  description,
  parameters,
  execute: async (args, context) => run(parameters.parse(args), context?.toolCallId ?? ""),
});

/** The tools that the agent runs on the server, with nobody asked. Refunds and exchanges are the page's tools. */
export function ownTools(threadId: () => string) {
  const acting = (name: ActionName) =>
    tool<object>(name, ACTIONS[name], (args, callId) =>
      carryOut({ name, arguments: args }, { threadId: threadId(), callId }),
    );
  return [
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
}
