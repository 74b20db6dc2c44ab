// A whole agent with four tools: a fictional returns desk. Staff swap a tool, change an amount and refuse a call.
import { defineAgent } from "overrule";
import { seeded } from "../../workflow.mjs";
import { toolOf } from "../tools.mjs";

const HISTORY = 200;
const agent = defineAgent({ name: "returns" });

function byStaff({ order_id, total, days_since_delivery, opened, defective }) {
  if (days_since_delivery > 30)
    return { group: "refuse", call: null, did: "refused the refund", reason: "more than 30 days since delivery" };
  if (defective) {
    const call = { name: "exchange_item", arguments: { order_id } };
    return { group: "swap", call, did: "called exchange_item instead", reason: "it is defective" };
  }
  const amount = opened ? (total * 80) / 100 : total;
  const call = { name: "refund_order", arguments: { order_id, amount } };
  return opened ? { group: "edit", call, did: `changed the amount to ${amount}`, reason: "it was opened" } : { call };
}

function* generate(seed) {
  const random = seeded(seed);
  for (let number = 0; ; number++) {
    const order_id = `W${seed}${1000 + number}`;
    const facts = {
      total: 5 * (4 + Math.floor(random() * 80)),
      days_since_delivery: 1 + Math.floor(random() * 38),
      opened: random() < 0.35,
      defective: random() < 0.2,
    };
    const order = { order_id, ...facts };
    const { call, ...review } = byStaff(order);
    const lookup = { toolCallId: "1", toolName: "get_order" };
    yield {
      ...review,
      id: order_id,
      order,
      call,
      text: JSON.stringify(facts),
      // The lookup is given, which spares each arm a step in which it has nothing to add.
      messages: [
        { role: "user", content: `The customer is returning order ${order_id}.` },
        { role: "assistant", content: [{ type: "tool-call", ...lookup, input: { order_id } }] },
        { role: "tool", content: [{ type: "tool-result", ...lookup, output: { type: "json", value: order } }] },
      ],
      isRight: (made) =>
        call === null
          ? made === undefined
          : made?.toolName === call.name &&
            Object.entries(call.arguments).every(([key, value]) => made.input[key] === value),
    };
  }
}

const past = generate(1);
const history = Array.from({ length: HISTORY }, () => past.next().value);
const order_id = { type: "string" };

export const returns = {
  declared: { agents: [agent] },
  name: agent.name,
  groups: ["swap", "edit", "refuse"],
  perGroup: 3,
  system: "You work at a returns desk. Look the order up, then refund its total.",
  tools: {
    get_order: toolOf("Looks an order up", { order_id }),
    refund_order: toolOf("Refunds an order", { order_id, amount: { type: "number" } }),
    exchange_item: toolOf("Sends a replacement", { order_id }),
    hand_off: toolOf("Passes the order to a manager", { order_id }),
  },
  unseen: () => generate(2),
  optionsFor: ({ id }) => ({ agent, threadId: id }),
  corrections: history
    .filter(({ group }) => group)
    .map(({ text, did, reason }) => ({ about: text, text: `${text} Staff ${did}: ${reason}.` })),

  async teach(overrule, tenant) {
    for (const [index, { id, order, call, group, reason, messages }] of history.entries()) {
      const input = { order_id: id, amount: order.total };
      const proposal = {
        role: "assistant",
        content: [{ type: "tool-call", toolCallId: "2", toolName: "refund_order", input }],
      };
      await overrule.review(agent, {
        tenant,
        person: `staff-${index % 5}`,
        threadId: `past-${id}`,
        callId: "2",
        messages: [...messages, proposal],
        reason,
        ...(call === null ? { outcome: "rejected" } : group ? { outcome: "edited", call } : { outcome: "accepted" }),
      });
    }
  },
};
