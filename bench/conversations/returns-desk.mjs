// Seeded conversations of a fictional returns desk. Staff refuse late returns, keep a fee on opened items, and swap
// large credits for a hand-off. One review in fifty is a slip.
import { seeded } from "../workflow.mjs";

const DAY_MS = 86_400_000;

/** @param {number} count */
export function* conversations(count) {
  const random = seeded(1);
  /** @template Item @param {Item[]} items */
  const pick = (items) => /** @type {Item} */ (items[Math.floor(random() * items.length)]);
  const start = Date.now() - 20 * DAY_MS;

  for (let n = 0; n < count; n++) {
    const at = start + (n / count) * 19 * DAY_MS;
    const days = Math.floor(random() * 45);
    const items = Array.from({ length: pick([1, 2, 3]) }, (_, index) => ({
      item_id: `I${100_000 + n}-${index}`,
      category: pick(["books", "garden", "kitchen", "toys"]),
      price: Math.round(500 + random() * 30_000) / 100,
      opened: random() < 0.3,
    }));
    const customer = { customer_id: `C${100_000 + n}`, email: `c${n}@example.com`, tier: pick(["basic", "plus"]) };
    const delivered_at = new Date(at - days * DAY_MS).toISOString();
    const order = { order_id: `O${100_000 + n}`, customer_id: customer.customer_id, delivered_at, items };
    const { item_id, price, opened } = pick(items);
    const { order_id } = order;
    const call =
      random() < 0.7
        ? { name: "return_item", arguments: { order_id, item_id, amount: price } }
        : { name: "issue_credit", arguments: { order_id, amount: price } };

    /** @type {object} */
    let review = { outcome: "accepted" };
    const lessFee = { ...call.arguments, amount: Math.round(price * 90) / 100 };
    if (random() < 0.02) review = { outcome: pick(["accepted", "rejected"]) };
    else if (call.name === "issue_credit") {
      if (price > 200) review = { outcome: "edited", call: { name: "hand_off", arguments: { order_id } } };
    } else if (days > 30) review = { outcome: "rejected", reason: `delivered ${days} days ago` };
    else if (opened) review = { outcome: "edited", call: { ...call, arguments: lessFee }, reason: "it was opened" };

    /** @param {string} name @param {object} args @param {object} [rest] */
    const calling = (name, args, rest) => ({
      role: "assistant",
      tool_calls: [{ id: name, type: "function", function: { name, arguments: JSON.stringify(args) }, ...rest }],
    });
    const messages = [
      { role: "user", content: `I would like to send back something from ${order_id}.` },
      calling("get_order", { order_id }),
      { role: "tool", tool_call_id: "get_order", content: JSON.stringify(order) },
      calling("get_customer", { customer_id: customer.customer_id }),
      { role: "tool", tool_call_id: "get_customer", content: JSON.stringify(customer) },
      calling(call.name, call.arguments, { review: { ...review, actor: `staff-${n % 12}` } }),
    ];
    yield `${JSON.stringify({ id: `c${n}`, at: new Date(at).toISOString(), messages })}\n`;
  }
}
