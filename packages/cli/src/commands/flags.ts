import { counted } from "@overrule/core";
import { Command } from "commander";
import { connected } from "../connect.ts";
import { harmless, print } from "../output.ts";

export const flags = new Command("flags")
  .description(
    "list blocked lessons, disagreements, corrections that nothing explains, and facts that seem to be missing",
  )
  .option("--kind <kind>", "only this kind")
  .option("--json", "print a JSON array")
  .action(async ({ json, kind }: { kind?: string; json?: boolean }) => {
    const found = (await connected((client) => client("GET /v1/flags", { kind }))).flags;
    if (json) return print(JSON.stringify(found));
    const lines = found.map((flag) =>
      harmless(`${flag.type} · ${flag.kind} · ${counted(flag.count, "decision")}\n${flag.message}`),
    );
    await print(lines.join("\n\n") || "No flags.");
  });
