import { recall as recallFor } from "@overrule/core";
import { Command } from "commander";
import { connected } from "../connect.ts";
import { print } from "../output.ts";

export const recall = new Command("recall")
  .description("the active lessons that match each row of facts")
  .argument("<file>")
  .requiredOption("--kind <kind>", "the kind of decision")
  .option("--json", "print a line of JSON for each row")
  .action(async (file: string, { kind }: { kind: string }) => {
    const { factsOf, readTable } = await import("../import/table.ts");
    const { rows } = await readTable(file);
    await connected(async (client) => {
      const spec = (await client("GET /v1/kinds", {})).kinds.find(({ spec }) => spec.name === kind)?.spec;
      if (!spec) throw new Error(`There is no kind "${kind}".`);
      const active = (await client("GET /v1/lessons", { kind, status: "active" })).lessons;
      for (const row of rows) {
        const { decision, lessons } = recallFor(spec, active, factsOf(row, spec.facts), { actor: null, teams: [] });
        await print(JSON.stringify({ decision, lessons }));
      }
    });
  });
