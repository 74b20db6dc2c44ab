import { createClient } from "@overrule/client";
import { createAgentSide } from "../packages/agent/src/agent-side.ts";
import { ScriptedAgent } from "./agents.ts";

/** An agent whose runs pass through the middleware, for the signed-in "ada". Every case has the same facts. */
export function hostedAgent(app, kind, facts, errors = []) {
  const session = { person: "ada", basis: "contract" };
  const caller = { tenant: app.tenant, roles: ["capture", "agent"], server: true, session };
  const fetch = (url, init) => app.handler(new Request(url, init), caller);
  const client = createClient({ url: "http://host.test", fetch });
  const host = createAgentSide(() => ({ client: async () => client, onFailure: (what) => errors.push(what) }), {});
  const middleware = host.middleware({ kind, case: (_, id = "unnamed") => ({ id, facts }) });
  return new ScriptedAgent({ threadId: "t" }).use(middleware);
}
