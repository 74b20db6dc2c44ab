// A host's server with the runtime in it and no distiller. It prints its address, and answers "memory" from its parent.
import { serve } from "@hono/node-server";
import { createOverrule } from "overrule/server";
import { kind } from "./workflow.mjs";

const { handler } = createOverrule({
  kinds: [kind],
  identify: () => null,
  keys: [{ key: process.env.KEY, role: "admin" }],
});
serve({ fetch: (request) => handler(request), hostname: "127.0.0.1", port: 0 }, ({ port }) => process.send(port));
process.on("message", () => process.send(process.resourceUsage().maxRSS / 1024));
