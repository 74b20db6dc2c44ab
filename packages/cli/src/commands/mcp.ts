import { MIN_BUDGET } from "@overrule/core";
import manifest from "../../../../package.json" with { type: "json" };
import { between, Command } from "../command.ts";
import { call, connectedTo } from "../connect.ts";

export const mcp = new Command("mcp")
  .summary("serve recall to an MCP client")
  .description("serve recall, checks and past corrections to an MCP client, on standard input and output")
  .option(
    "--budget <tokens>",
    "how many tokens a recall's text may take, unless the client says (default: 1000)",
    between(MIN_BUDGET, Infinity),
  )
  .shared("lessons")
  .examples("overrule mcp", "OVERRULE_URL=http://localhost:4100 OVERRULE_KEY=$KEY overrule mcp --budget 500")
  .action(async ({ budget, lessons }: { budget?: number; lessons?: string }) => {
    const { serveMcp } = await import("@overrule/agent");
    const { quotableReason } = await import("@overrule/runtime");
    const client = lessons === undefined ? call : await connectedTo(lessons, async (offline) => offline);
    await serveMcp(client, { version: manifest.version, budget, quotableReason });
  });
