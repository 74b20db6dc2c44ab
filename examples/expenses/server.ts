import type { RunAgentInput } from "@ag-ui/client";
import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { createOverrule, toSseResponse } from "overrule/server";
import { ScriptedAgent } from "./agent.ts";
import { findClaim } from "./claims.ts";
import { expense } from "./expense.ts";

const overrule = createOverrule({
  kinds: [expense],
  // Stands in for your session. It lets everyone in, so the server listens on this machine alone.
  identify: () => ({ person: "you", name: "You", roles: ["capture", "reviewer"] }),
});

async function runAgent(request: Request) {
  const input: RunAgentInput = await request.json();
  const middleware = overrule.middleware({
    request,
    kind: expense,
    humanInTheLoop: true,
    lessonsIn: "context",
    case: (run, caseId) => findClaim(caseId ?? run.state?.claimId),
  });
  return toSseResponse(middleware(input, new ScriptedAgent()));
}

const page = serveStatic({ path: "index.html" });
const app = new Hono()
  .all("/api/overrule/*", ({ req }) => overrule.handler(req.raw))
  .post("/api/agent", ({ req }) => runAgent(req.raw))
  .get("/dist/*", serveStatic({ root: "." }))
  .get("/", page)
  // Stands in for a distiller that keeps running.
  .get("/review", (_, next) => overrule.distill().then(next), page);

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(process.env.PORT ?? 3001) }, ({ port }) =>
  console.log(`The expenses example is at http://127.0.0.1:${port}`),
);
