import { CAPABILITIES, type Capability, type Preflight } from "@overrule/client";
import { Command } from "../command.ts";
import { call } from "../connect.ts";
import { print, printJson, tell } from "../output.ts";
import { formatTime, table } from "../terminal/columns.ts";

function describe({ capabilities, obstacles, warnings }: Preflight) {
  const checks = [
    ...Object.entries(CAPABILITIES).map(([name, label]) => ({ label, ...capabilities[name as Capability] })),
    ...obstacles.map(({ lesson, ...obstacle }) => ({
      ...obstacle,
      state: "stopped",
      label: lesson ? `Lesson ${lesson.id}` : "Kill switch",
    })),
    ...warnings.map((warning) => ({ ...warning, state: "warning" })),
  ];
  return table(checks, {
    State: ({ state }) => state,
    Check: ({ label }) => label,
    Observed: ({ observedAt }) => formatTime(observedAt) ?? "never",
    Finding: ({ message, remedy }) => (remedy ? `${message} ${remedy}` : message),
  });
}

export const doctor = new Command("doctor")
  .description("check that learning works and lessons reach the agent")
  .option("--strict", "exit with 1 if anything is missing or stopped")
  .shared("kind", "json")
  .examples("overrule doctor", "overrule doctor --kind refund --strict --json")
  .action(async ({ kind, json, strict }: { kind?: string; json?: boolean; strict?: boolean }) => {
    const preflight = await call("GET /v1/preflight", { kind });
    await (json ? printJson(preflight) : print(describe(preflight)));
    if (strict && !preflight.ready) {
      tell("Something is missing or stopped. The report says what to do.");
      process.exitCode = 1;
    }
  });
