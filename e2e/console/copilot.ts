import { defineAgent } from "overrule";

export const copilot = defineAgent({ name: "copilot" });

const DAY = 86_400_000;

/** Fictional calls, as the runtime is sent them. People reject a return more than 30 days after delivery. */
export const calls = (count = 40) =>
  Array.from({ length: count }, (_, index) => {
    const [at, age] = [Date.now() - (count - index) * 60_000, 3 + ((index * 7) % 50)];
    const proposed = { decision: "return_items", order_id: "#1", refund_amount: 40 };
    const outcome = age > 30 ? "rejected" : index === 1 ? "edited" : index === 2 ? "ran" : "accepted";
    const decided = { rejected: { decision: "(no call)" }, edited: { ...proposed, refund_amount: 34 } }[outcome];
    return {
      id: `call-${index}`,
      kind: "copilot",
      caseId: `case-${index}`,
      facts: {
        "order.order_id": "#1",
        "order.total": 60 + index,
        "order.delivered_at": new Date(at - age * DAY).toISOString().slice(0, 10),
        "order.items[].price": [40, 20 + index],
        "order.items[].final_sale": [false, index % 9 === 0],
      },
      proposed,
      decided: decided ?? proposed,
      actor: outcome === "ran" ? undefined : ["Maya", "Tom"][index % 2],
      // In Korean, which Overrule has no words for.
      reason: outcome === "rejected" ? "반품 기간이 이미 지났습니다" : undefined,
      steps: [
        { id: "0", by: "agent", type: "tool", name: "get_order", status: "done" },
        {
          id: "1",
          by: "agent",
          type: "proposal",
          name: "return_items",
          status: outcome === "ran" ? "done" : undefined,
        },
        ...(outcome === "ran" ? [] : [{ id: "2", by: "person", type: "decision", name: outcome }]),
      ],
      decidedAt: new Date(at).toISOString(),
    };
  });
