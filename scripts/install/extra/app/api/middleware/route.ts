// The middleware, which the three files only name, on the installed AG-UI client. Answers with the events of one run.
import { HttpAgent } from "@ag-ui/client";
import { createOverrule } from "overrule/server";
import { order, refund } from "../../overrule/refund";

const overrule = createOverrule({ kinds: [refund], identify: () => ({ person: "you", roles: ["capture"] }) });

export async function POST(request: Request) {
  const agent = new HttpAgent({ url: `http://${request.headers.get("host")}/api/overrule/agent` });
  agent.use(overrule.middleware({ request, kind: refund, case: () => order }));
  const events: unknown[] = [];
  await agent.runAgent({}, { onEvent: ({ event }) => void events.push(event) });
  return Response.json(events);
}
