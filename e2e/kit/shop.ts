// A fictional shop's support agent.
import { AbstractAgent } from "@ag-ui/client";
import { defineAgent } from "overrule";
import { from } from "rxjs";
import { z } from "zod";

export const shop = defineAgent({ name: "shop" });

export const SCHEMAS = {
  refund_order: z.object({
    order_id: z.string(),
    amount: z.number().positive(),
    method: z.enum(["original_payment", "gift_card"]),
    items: z.array(z.object({ sku: z.string(), quantity: z.int().min(1) })).min(1),
    pickup: z.object({ date: z.iso.date(), leave_at_door: z.boolean().optional() }).optional(),
  }),
  issue_credit: z.object({ order_id: z.string(), amount: z.number(), expires: z.iso.date() }),
};

export const refundOf = (order_id) => ({
  order_id,
  amount: 1200,
  method: "original_payment",
  items: [
    { sku: "LAMP-1", quantity: 1 },
    { sku: "BULB-4", quantity: 4 },
  ],
});

/** Orders from W500 on have been opened, and those from W900 on are disputed. */
export const orderOf = (order_id) => ({ order_id, opened: /^W[5-8]/.test(order_id), disputed: order_id >= "W9" });

/** Looks up and refunds each order that the person names, and asks by interrupt where they say "ask". */
export class ShopAgent extends AbstractAgent {
  run({ threadId, runId, messages, resume }) {
    const last = messages.at(-1);
    const words = last.role === "user" && !resume ? last.content.split("\n")[0].split(" ") : [];
    const orders = words.filter((word) => /^W\d/.test(word));
    const call = (toolCallId, toolCallName, args) => [
      { type: "TOOL_CALL_START", toolCallId, toolCallName, parentMessageId: `${runId}-${toolCallName}` },
      { type: "TOOL_CALL_ARGS", toolCallId, delta: JSON.stringify(args) },
      { type: "TOOL_CALL_END", toolCallId },
    ];
    const lookUp = (order_id) => [
      ...call(`get-${order_id}`, "get_order", { order_id }),
      {
        type: "TOOL_CALL_RESULT",
        toolCallId: `get-${order_id}`,
        messageId: `${runId}-${order_id}`,
        content: JSON.stringify(orderOf(order_id)),
      },
    ];
    const interrupts = orders.map((id) => ({ id: `ask-${id}`, reason: "tool_call", toolCallId: `refund-${id}` }));
    return from([
      { type: "RUN_STARTED", threadId, runId },
      ...orders.flatMap(lookUp),
      ...orders.flatMap((id) => call(`refund-${id}`, "refund_order", refundOf(id))),
      ...(orders.length > 0 ? [] : [{ type: "TEXT_MESSAGE_CHUNK", messageId: runId, delta: "Noted." }]),
      {
        type: "RUN_FINISHED",
        threadId,
        runId,
        outcome: words.includes("ask") ? { type: "interrupt", interrupts } : undefined,
      },
    ]);
  }
}
