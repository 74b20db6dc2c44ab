import { createHash } from "node:crypto";
import { counted, LARGEST_BATCH } from "@overrule/core";
import { Command } from "commander";
import { connected } from "../connect.ts";
import { tell } from "../output.ts";

type Options = { kind: string; decided: string; proposed?: string; reason?: string };

export const importCommand = new Command("import")
  .description("store past decisions from a file")
  .argument("<file>")
  .requiredOption("--kind <kind>", "the kind of decision")
  .requiredOption("--decided <column>", "what the person decided")
  .option("--proposed <column>", "what the agent proposed")
  .option("--reason <column>", "why the person decided so")
  .action(async (file: string, { kind, decided, proposed = "", reason = "" }: Options) => {
    const { factsOf, fieldOf, readTable, valuesOf } = await import("../import/table.ts");
    const { rows, columns } = await readTable(file);
    await connected(async (client) => {
      const known = (await client("GET /v1/kinds", {})).kinds.find(({ spec }) => spec.name === kind);
      const facts = columns
        .filter((name) => ![decided, proposed, reason].includes(name))
        .map((name) => fieldOf(rows, name));
      const decisions = [...new Set([...valuesOf(rows, decided), ...valuesOf(rows, proposed)])];
      const { spec } =
        known ??
        (await client("POST /v1/kinds", { spec: { format: 1, name: kind, facts, decisions, openDecisions: true } }));
      const seen = new Map<string, number>();
      const traces = rows.map((row) => {
        const hash = createHash("sha256")
          .update(JSON.stringify([kind, row]))
          .digest("hex")
          .slice(0, 24);
        seen.set(hash, (seen.get(hash) ?? 0) + 1);
        return {
          id: `${hash}-${seen.get(hash)}`,
          kind,
          facts: factsOf(row, spec.facts),
          proposed: row[proposed] ? { decision: row[proposed] } : null,
          decided: { decision: row[decided] ?? "" },
          reason: row[reason],
        };
      });
      let created = 0;
      for (let from = 0; from < traces.length; from += LARGEST_BATCH)
        created += (await client("POST /v1/traces", { traces: traces.slice(from, from + LARGEST_BATCH) })).created;
      tell(`Imported ${counted(created, "decision")}.`);
    });
  });
