import { counted, type RouteOutput } from "@overrule/core";
import { Command } from "commander";
import { connected } from "../connect.ts";
import { print, tell } from "../output.ts";

export const schedules = new Command("schedules").description("the work that runs by the clock");

function describe({ name, words, nextAt, succeededAt, failures, failing }: RouteOutput<"POST /v1/schedules">) {
  const lines = [`${name}: ${words}`, `  Next ${nextAt}; last succeeded ${succeededAt ?? "never"}.`];
  if (failures > 0) {
    const verb = failing ? "It keeps failing" : "It failed";
    lines.push(`  ${verb} (${counted(failures, "time")} in a row). The server's log has the cause.`);
  }
  return lines.join("\n");
}

schedules
  .command("list", { isDefault: true })
  .description("say when each runs, and whether it fails")
  .option("--json", "print JSON")
  .action(async ({ json }: { json?: boolean }) => {
    const all = (await connected((client) => client("GET /v1/schedules", {}))).schedules;
    await print(json ? JSON.stringify(all) : all.map(describe).join("\n"));
  });

schedules
  .command("set")
  .description("change when one runs")
  .argument("<name>", "the schedule")
  .option("--cron <cron>", 'minute, hour, day, month and weekday, as in "30 2 * * *"')
  .option("--time-zone <zone>", "such as Europe/Paris")
  .action(async (name: string, timing: { cron?: string; timeZone?: string }) => {
    if (timing.cron === undefined && timing.timeZone === undefined)
      throw new Error("Give --cron, --time-zone or both.");
    await print(describe(await connected((client) => client("POST /v1/schedules", { name, ...timing }))));
  });

schedules
  .command("tick")
  .description("run those that are due, to the end")
  .action(() =>
    connected(async (client) => {
      for (let isFirst = true; ; isFirst = false) {
        const { ran } = await client("POST /v1/schedules/tick", {});
        if (isFirst && ran.length === 0) tell("Nothing is due.");
        for (const { name, outcome } of ran) tell(`${name}: ${outcome}.`);
        if (ran.some(({ outcome }) => outcome === "failed")) process.exitCode = 1;
        if (!ran.some(({ outcome }) => outcome === "unfinished")) return;
      }
    }),
  );
