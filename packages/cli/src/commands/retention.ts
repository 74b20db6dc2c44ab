import { counted, retentionDays } from "@overrule/core";
import { Command, InvalidArgumentError } from "commander";
import { connected } from "../connect.ts";
import { harmless, print, tell } from "../output.ts";

function asDays(text: string) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Write a whole number of days, from 1.");
  return Number(text);
}

export const retention = new Command("retention")
  .description("say how long each kind's traces are kept, or change that for an imported kind")
  .option("--kind <kind>", "only this kind")
  .option("--days <days>", "keep its traces for this many days after they were received", asDays)
  .option("--json", "print JSON")
  .action(({ kind, days, json }: { kind?: string; days?: number; json?: boolean }) => {
    if (days !== undefined && kind === undefined) throw new Error("--days needs --kind.");
    return connected(async (client) => {
      const { kinds } = await client("GET /v1/kinds", {});
      const chosen = kinds.filter(({ spec }) => kind === undefined || spec.name === kind);
      if (kind !== undefined && chosen.length === 0) throw new Error(`There is no kind "${kind}".`);
      if (kinds.length === 0) tell("No kind is declared yet.");
      const periods = [];
      for (const stored of chosen) {
        const { spec } =
          days === undefined
            ? stored
            : await client("POST /v1/kinds", { spec: { ...stored.spec, retentionDays: days } });
        periods.push({ kind: spec.name, days: retentionDays(spec) });
      }
      if (json) await print(JSON.stringify(periods));
      else for (const period of periods) await print(harmless(`${period.kind}: ${counted(period.days, "day")}`));
      if (days !== undefined)
        tell("If your code declares this kind, set `retentionDays` there: it wins at its next start.");
    });
  });
