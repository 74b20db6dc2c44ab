import { eachTrace } from "@overrule/client";
import { Command } from "commander";
import { connected } from "../connect.ts";
import { print } from "../output.ts";

export const traces = new Command("traces").description("the stored decisions");

traces
  .command("export")
  .description("print every trace as JSON Lines, in the shape that POST /v1/traces takes")
  .option("--kind <kind>", "only this kind")
  .action((filter: { kind?: string }) =>
    connected(async (client) => {
      for await (const trace of eachTrace(client, filter)) {
        await print(JSON.stringify(trace, (_, value) => value ?? undefined));
      }
    }),
  );
