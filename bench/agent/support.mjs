// A fictional shop's support agent: its lookups, one run's events, and lessons about its calls.

const product = (id, variants) => ({
  product_id: `${id}`,
  name: "Desk lamp",
  variants: Array.from({ length: variants }, (_, n) => ({
    item_id: `${id}0${n}`,
    options: { color: ["black", "white", "red"][n % 3], size: ["small", "large"][n % 2] },
    available: n % 4 > 0,
    price: 40.5 + n,
  })),
});

const order = (id, user, n) => ({
  order_id: id,
  user_id: user,
  status: ["delivered", "pending"][n % 2],
  delivered_at: `2026-0${1 + (n % 9)}-12`,
  total: 120 + (n % 80),
  address: { street: "12 Quarry Lane", city: "Springfield", zip: "12345" },
  items: [0, 1, 2, 3].map((item) => ({
    item_id: `710${item}0${item}`,
    product_id: `710${item}`,
    price: 30 + item,
    final_sale: (n + item) % 7 === 0,
    options: { color: "black", size: "small" },
  })),
  payment_history: [{ type: "payment", amount: 120 + (n % 80), payment_method_id: `card_${n}1` }],
});

/** Conversation `n`: a user, three of their orders and two products, and then a refund on one order. */
export function conversation(n) {
  const [user, orders] = [`user_${n}`, [0, 1, 2].map((index) => `W${n}0${index}`)];
  const methods = [1, 2].map((index) => ({ id: `card_${n}${index}`, source: "credit_card", last_four: "4242" }));
  const lookups = [
    [
      "get_user",
      { user_id: user },
      { user_id: user, tier: ["basic", "gold"][n % 2], payment_methods: methods, orders },
    ],
    ...orders.map((id, index) => ["get_order", { order_id: id }, order(id, user, n + index)]),
    ...[7100, 7101].map((id) => ["get_product", { product_id: `${id}` }, product(id, 12)]),
  ];
  return {
    calls: lookups.map(([name, args, result]) => ({ name, arguments: args, result: JSON.stringify(result) })),
    call: { name: "refund", arguments: { order_id: orders[1], item_ids: ["710000"], amount: 30 } },
  };
}

/** Conversation `n` as AG-UI events, with `tokens` of text between its calls. */
export function eventsOf(n, tokens) {
  const { calls, call } = conversation(n);
  return [...calls, { ...call, result: '{"refund_id":"F1"}' }].flatMap(({ name, arguments: args, result }, index) => {
    const [messageId, toolCallId] = [`m${index}`, `c${index}`];
    const word = { type: "TEXT_MESSAGE_CONTENT", messageId, delta: "word " };
    const pieces = JSON.stringify(args).match(/.{1,4}/g);
    return [
      { type: "TEXT_MESSAGE_START", messageId },
      ...Array.from({ length: Math.round(tokens / (calls.length + 1)) }, () => ({ ...word })),
      { type: "TEXT_MESSAGE_END", messageId },
      { type: "TOOL_CALL_START", toolCallId, toolCallName: name },
      ...pieces.map((delta) => ({ type: "TOOL_CALL_ARGS", toolCallId, delta })),
      { type: "TOOL_CALL_END", toolCallId },
      { type: "TOOL_CALL_RESULT", toolCallId, messageId: `r${index}`, content: result },
    ];
  });
}

const FACTS = ["order.total", "age(order.delivered_at)", "sum(order.items[].price)", "proposed(amount)"];

/** Gates on the refund, each with a threshold of its own on one of four facts, three of them derived. */
export const gates = (count) =>
  Array.from({ length: count }, (_, n) => ({
    trigger: [
      { fact: "proposed(decision)", op: "in", value: ["refund"] },
      { fact: FACTS[n % FACTS.length], op: "atLeast", value: 10_000 + n },
      { fact: "any(order.items[].final_sale)", op: "is", value: n % 3 === 0 },
    ],
    action: { decision: "(no call)" },
    level: "gate",
  }));
