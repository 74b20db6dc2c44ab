import { CAPABILITIES, type Capability, type Preflight } from "@overrule/core";
import { Command } from "commander";
import { connected } from "../connect.ts";
import { harmless, print, tell } from "../output.ts";

function describe({ capabilities, obstacles }: Preflight) {
  const note = (state: string, heading: string, ...lines: (string | null)[]) =>
    [state.padEnd(10) + heading, ...lines.flatMap((line) => (line ? " ".repeat(10) + line : []))].join("\n");
  return [
    ...Object.entries(CAPABILITIES).map(([name, label]) => {
      const { state, observedAt, message, remedy } = capabilities[name as Capability];
      return note(state, `${label}, ${observedAt ? `last observed ${observedAt}` : "never observed"}`, message, remedy);
    }),
    ...obstacles.map(({ lesson, observedAt, message, remedy }) => {
      const heading = lesson ? `Lesson ${lesson.id} does not reach the agent, observed` : "Kill switch, on since";
      return note("stopped", `${heading} ${observedAt}`, lesson?.title ?? null, message, remedy);
    }),
  ].join("\n");
}

export const doctor = new Command("doctor")
  .description("check what learning needs, and that active lessons reach the agent")
  .option("--kind <kind>", "only this kind")
  .option("--json", "print the preflight as JSON")
  .option("--strict", "exit with 1 if anything is missing or stopped")
  .action(async ({ kind, json, strict }: { kind?: string; json?: boolean; strict?: boolean }) => {
    const preflight = await connected((client) => client("GET /v1/preflight", { kind }));
    await print(json ? JSON.stringify(preflight) : harmless(describe(preflight)));
    if (strict && !preflight.ready) {
      tell("Something is missing or stopped. The report says what to do.");
      process.exitCode = 1;
    }
  });
