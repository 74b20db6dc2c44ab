import { createOverrule } from "overrule/server";
import { order, refund } from "../../../overrule/refund";

// Stands in for your session. It lets nobody in, except under `next dev` or with TRY_OVERRULE=1.
const trying = process.env.NODE_ENV === "development" || process.env.TRY_OVERRULE === "1";
const overrule = createOverrule({
  kinds: [refund],
  identify: () => (trying ? { person: "you", roles: ["capture", "reviewer"] } : null),
});

// Stands in for your AG-UI agent, which gets its lessons by `agent.use(overrule.middleware({ request, kind, case }))`.
async function agent(request: Request) {
  const { threadId, runId } = await request.json();
  const recalled = await overrule.recall(refund, { request, case: order });
  const delta = JSON.stringify({ decision: recalled?.decision ?? "deny" });
  const events = [
    { type: "RUN_STARTED", threadId, runId },
    { type: "TOOL_CALL_CHUNK", toolCallId: runId, toolCallName: refund.tool, delta },
    { type: "RUN_FINISHED", threadId, runId },
  ];
  return new Response(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
}

export const GET = overrule.handler;
export const POST = (request: Request) => (request.url.endsWith("/agent") ? agent : overrule.handler)(request);
