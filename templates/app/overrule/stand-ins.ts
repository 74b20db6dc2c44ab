import { HttpAgent, type RunAgentInput } from "@ag-ui/client";
import type { Identity } from "overrule";

// Stands in for your session. It lets nobody in, except under `next dev` or with TRY_OVERRULE=1.
const trying = process.env.NODE_ENV === "development" || process.env.TRY_OVERRULE === "1";
export const identify = (): Identity | null => (trying ? { person: "you", roles: ["capture", "reviewer"] } : null);

// Stands in for the tools that your agent runs itself. The order is fictional.
export const tools = {
  async get_order({ order_id }: { order_id: string }): Promise<object> {
    return { order_id, total: 120, delivered_at: new Date(Date.now() - 45 * 86_400_000).toISOString() };
  },
};

// Stands in for your model. It looks an order up and asks to refund it, unless a lesson says not to.
async function respond({ get_order }: typeof tools, { runId, messages }: RunAgentInput) {
  const call = (name: string, args: object) => [
    { type: "TOOL_CALL_CHUNK", toolCallId: `${runId}-${name}`, toolCallName: name, delta: JSON.stringify(args) },
  ];
  const order_id = `W-${Math.floor(1000 + Math.random() * 9000)}`;
  const content = JSON.stringify(await get_order({ order_id }));
  const say = (delta: string) => [{ type: "TEXT_MESSAGE_CHUNK", messageId: `${runId}-reply`, delta }];
  return [
    ...call("get_order", { order_id }),
    { type: "TOOL_CALL_RESULT", messageId: `${runId}-order`, toolCallId: `${runId}-get_order`, content },
    ...say(`Order ${order_id} was delivered 45 days ago.`),
    ...(/do not call refund_order/i.test(`${messages.at(-1)?.content} ${content}`)
      ? say(" A lesson tells me not to refund it.")
      : call("refund_order", { order_id, amount: 120 })),
  ];
}

// Stands in for your AG-UI agent.
export const agentWith = (given: typeof tools) =>
  new HttpAgent({
    url: "/never-fetched",
    async fetch(_, { body }) {
      const input: RunAgentInput = JSON.parse(String(body));
      const { threadId, runId, messages } = input;
      const reply = messages.at(-1)?.role === "user" ? await respond(given, input) : [];
      const events = [{ type: "RUN_STARTED", threadId, runId }, ...reply, { type: "RUN_FINISHED", threadId, runId }];
      return new Response(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
    },
  });
