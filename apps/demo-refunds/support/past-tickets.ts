import { decides, STAFF } from "../desk/staff.ts";
import { overrule } from "../overrule.ts";
import { support } from "./agent.ts";
import { callByPolicy, lookupsFor } from "./policy.ts";
import { ticket } from "./tickets.ts";
import type { Call } from "./tools.ts";

const COUNT = 16;
const TOPICS = ["changed_mind", "damaged", "late"] as const;

/** A fictional ticket that the written policy got right. */
function pastTicket(index: number) {
  const topic = index === COUNT - 1 ? "cancellation" : (TOPICS[index % TOPICS.length] ?? "late");
  return ticket(400 + index, {
    topic,
    message: "",
    name: "Past Customer",
    item_name: `Item ${index}`,
    total: 45 + ((index * 137) % 800),
    shipped: topic !== "cancellation",
    days_late: topic === "late" ? 1 + (index % 5) : 0,
    replacement_in_stock: topic !== "damaged" && index % 2 === 0,
    credits: index % 4 === 0 ? 2 : index % 2,
  });
}

const made = (id: string, { name, arguments: args }: Call) => ({
  role: "assistant",
  tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(args) } }],
});

/** Records that staff accepted the agent's calls on past tickets, so that a lesson has something to be replayed on. */
export async function recordPastTickets() {
  const { traces } = await overrule.client()("GET /v1/traces", { kind: support.name, limit: 1 });
  if (traces.length > 0) return;
  const staff = STAFF.filter(decides);
  for (let index = 0; index < COUNT; index++) {
    const past = pastTicket(index);
    const lookups = lookupsFor(past).flatMap((lookup) => [
      made(lookup.name, lookup),
      { role: "tool", tool_call_id: lookup.name, content: JSON.stringify(lookup.result) },
    ]);
    await overrule.review(support, {
      person: staff[index % staff.length]?.id,
      threadId: `past-${past.id}`,
      callId: "action",
      outcome: "accepted",
      messages: [...lookups, made("action", callByPolicy(past))],
    });
  }
}
