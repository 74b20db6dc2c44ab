import type { RouteOutput } from "@overrule/client";
import { counted } from "@overrule/language";
import { group } from "../command.ts";
import { call, connected } from "../connect.ts";
import { type Columns, formatTime, printItem, printList } from "../terminal/columns.ts";
import { withProgress } from "../terminal/progress.ts";
import { confirmedTiming, whenOption } from "../terminal/read-back.ts";

export const schedules = group(
  "schedules",
  "the work that runs by the clock",
  "overrule schedules list",
  "overrule schedules tick",
);

interface SetOptions {
  when?: string;
  cron?: string;
  timeZone?: string;
  yes?: boolean;
  json?: boolean;
}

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
  .addOption(whenOption('in plain words, such as "weekdays at 9"; it is read back first'))
  .option("--cron <cron>", "minute, hour, day, month and weekday")
  .option("--time-zone <zone>", "such as Europe/Paris")
  .shared("yes", "json")
  .examples(
    'overrule schedules set digest --when "weekdays at 9" --time-zone Europe/Paris',
    'overrule schedules set retention --cron "0 2 * * *"',
  )
  .action(async (name: string, { json, when, yes, ...given }: SetOptions) => {
    if (when === undefined && given.cron === undefined && given.timeZone === undefined)
      throw new Error("Give --when, --cron or --time-zone.");
    const storedZone = async () =>
      (await call("GET /v1/schedules", {})).schedules.find((schedule) => schedule.name === name)?.timeZone;
    const timing = when === undefined ? given : await confirmedTiming({ ...given, when, yes }, storedZone);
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
