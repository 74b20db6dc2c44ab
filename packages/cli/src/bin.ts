#!/usr/bin/env node
import { messageOf } from "@overrule/core";
import { Command } from "commander";
import { tell } from "./output.ts";

const COMMANDS = {
  init: async () => (await import("./init/init.ts")).init,
  import: async () => (await import("./commands/import.ts")).importCommand,
  backfill: async () => (await import("./commands/backfill.ts")).backfill,
  distill: async () => (await import("./commands/distill.ts")).distill,
  jobs: async () => (await import("./commands/jobs.ts")).jobs,
  lessons: async () => (await import("./commands/lessons.ts")).lessons,
  replay: async () => (await import("./commands/replay.ts")).replay,
  table: async () => (await import("./commands/table.ts")).table,
  "kill-switch": async () => (await import("./commands/kill-switch.ts")).killSwitch,
  flags: async () => (await import("./commands/flags.ts")).flags,
  doctor: async () => (await import("./commands/doctor.ts")).doctor,
  report: async () => (await import("./commands/report.ts")).report,
  recall: async () => (await import("./commands/recall.ts")).recall,
  traces: async () => (await import("./commands/traces.ts")).traces,
  people: async () => (await import("./commands/people.ts")).people,
  me: async () => (await import("./preferences/me.ts")).me,
  preferences: async () => (await import("./preferences/preferences.ts")).preferences,
  erase: async () => (await import("./commands/erase.ts")).erase,
  retention: async () => (await import("./commands/retention.ts")).retention,
  schedules: async () => (await import("./commands/schedules.ts")).schedules,
  nudges: async () => (await import("./commands/nudges.ts")).nudges,
  keys: async () => (await import("./commands/keys.ts")).keys,
  mcp: async () => (await import("./commands/mcp.ts")).mcp,
  backup: async () => (await import("./commands/backup.ts")).backup,
  restore: async () => (await import("./commands/restore.ts")).restore,
  serve: async () => (await import("./commands/serve.ts")).serve,
};

const program = new Command("overrule").description("Turn people's corrections into lessons that an agent follows.");
// A command does not wait for the others' libraries. Help, and the suggestion after a typo, need them all.
const named = Object.entries(COMMANDS).find(([name]) => name === process.argv[2]);
for (const load of named ? [named[1]] : Object.values(COMMANDS)) program.addCommand(await load());

// A reader such as `head` has seen enough.
process.stdout.on("error", (error) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  tell(messageOf(error));
  process.exitCode = 1;
}
