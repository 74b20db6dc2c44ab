import { defineAgent } from "overrule";
import { createOverrule, toSseResponse } from "overrule/server";
import { agentWith, identify, tools } from "../../../overrule/stand-ins";

const support = defineAgent({ name: "support" });
const overrule = createOverrule({ agents: [support], identify });

export const GET = overrule.handler;
export async function POST(request: Request) {
  if (!request.url.endsWith("/agent")) return overrule.handler(request);
  if (!identify()) return new Response("Sign in first.", { status: 401 });
  const agent = agentWith(overrule.wrapTools(tools, { request, agent: support }));
  return toSseResponse(overrule.middleware({ request, agent: support })(await request.json(), agent));
}
