import type { RouteOutput } from "@overrule/client";
import { counted } from "@overrule/language";
import { group } from "../command.ts";
import { call, connected } from "../connect.ts";
import { type Columns, formatTime, printItem, printList } from "../terminal/columns.ts";
import { withProgress } from "../terminal/progress.ts";

export const schedules = group(
  "schedules",
  "the work that runs by the clock",
  "overrule schedules list",
  "overrule schedules tick",
);

const COLUMNS: Columns<RouteOutput<"POST /v1/schedules">> = {
  Schedule: ({ name }) => name,
  When: ({ words }) => words,
  Next: ({ nextAt }) => formatTime(nextAt),
  "Last succeeded": ({ succeededAt }) => formatTime(succeededAt) ?? "never",
  Note: ({ failures, failing }) =>
    failures > 0 &&
    `${failing ? "It keeps failing" : "It failed"} (${counted(failures, "time")} in a row). The server's log has the cause.`,
};

schedules
  .command("list")
  .description("list when each runs, and whether it fails")
  .shared("json")
  .examples("overrule schedules list")
  .action(async ({ json }: { json?: boolean }) =>
    printList((await call("GET /v1/schedules", {})).schedules, COLUMNS, json),
  );

schedules
  .command("set")
  .description("change when one runs")
  .argument("<schedule>", "its name, from `overrule schedules list`")
  .option("--cron <cron>", "minute, hour, day, month and weekday")
  .option("--time-zone <zone>", "such as Europe/Paris")
  .shared("json")
  .examples('overrule schedules set retention --cron "0 2 * * *" --time-zone Europe/Paris')
  .action(async (name: string, { json, ...timing }: { cron?: string; timeZone?: string; json?: boolean }) => {
    if (timing.cron === undefined && timing.timeZone === undefined)
      throw new Error("Give --cron, --time-zone or both.");
    await printItem(await call("POST /v1/schedules", { name, ...timing }), COLUMNS, json);
  });

schedules
  .command("tick")
  .description("run those that are due, to the end; exit with 1 if any fails")
  .shared("json")
  .examples("overrule schedules tick")
  .action(async ({ json }: { json?: boolean }) => {
    const outcomes = new Map<string, string>();
    await withProgress("Running what is due", () =>
      connected(async (client) => {
        for (;;) {
          const { ran } = await client("POST /v1/schedules/tick", {});
          for (const { name, outcome } of ran) outcomes.set(name, outcome);
          if (!ran.some(({ outcome }) => outcome === "unfinished")) return;
        }
      }),
    );
    const ran = Array.from(outcomes, ([name, outcome]) => ({ name, outcome }));
    await printList(ran, { Schedule: ({ name }) => name, Outcome: ({ outcome }) => outcome }, json, "Nothing is due.");
    if (ran.some(({ outcome }) => outcome === "failed")) process.exitCode = 1;
  });
