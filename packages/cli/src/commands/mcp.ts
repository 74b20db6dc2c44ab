import { serveMcp } from "@overrule/agent";
import type { Client } from "@overrule/client";
import { budgetSchema } from "@overrule/core";
import { Command, InvalidArgumentError } from "commander";
import manifest from "../../../../package.json" with { type: "json" };
import { connected } from "../connect.ts";

function tokens(value: string) {
  const budget = budgetSchema.safeParse(Number(value));
  if (budget.success) return budget.data;
  throw new InvalidArgumentError(`Give a whole number of tokens, at least ${budgetSchema.minValue}.`);
}

// For each call, because a session may last days, and must not keep other commands from the embedded database.
const client: Client = (...call) => connected((reached) => reached(...call));

export const mcp = new Command("mcp")
  .description("serve recall, checks and past corrections to an MCP client, on standard input and output")
  .option(
    "--budget <tokens>",
    "how many tokens a recall's text may take, unless the client says (default: 1000)",
    tokens,
  )
  .action(({ budget }: { budget?: number }) => serveMcp(client, { version: manifest.version, budget }));
