import { messageOf, OverruleError } from "@overrule/core";
import manifest from "../../../package.json" with { type: "json" };
import { Command } from "./command.ts";
import { adapters } from "./commands/adapters.ts";
import { backfill } from "./commands/backfill.ts";
import { backup } from "./commands/backup.ts";
import { check } from "./commands/check.ts";
import { corrections } from "./commands/corrections.ts";
import { distill } from "./commands/distill.ts";
import { doctor } from "./commands/doctor.ts";
import { erase } from "./commands/erase.ts";
import { fields } from "./commands/fields.ts";
import { flags } from "./commands/flags.ts";
import { importCommand } from "./commands/import.ts";
import { jobs } from "./commands/jobs.ts";
import { keys } from "./commands/keys.ts";
import { killSwitch } from "./commands/kill-switch.ts";
import { kinds } from "./commands/kinds.ts";
import { lessons } from "./commands/lessons.ts";
import { localModel } from "./commands/local-model.ts";
import { mcp } from "./commands/mcp.ts";
import { me } from "./commands/me.ts";
import { nudges } from "./commands/nudges.ts";
import { people } from "./commands/people.ts";
import { preferences } from "./commands/preferences.ts";
import { recall } from "./commands/recall.ts";
import { replay } from "./commands/replay.ts";
import { report } from "./commands/report.ts";
import { restore } from "./commands/restore.ts";
import { review } from "./commands/review.ts";
import { schedules } from "./commands/schedules.ts";
import { serve } from "./commands/serve.ts";
import { test } from "./commands/test.ts";
import { traces } from "./commands/traces.ts";
import { trainer } from "./commands/trainer.ts";
import { init } from "./init/init.ts";
import { tell } from "./output.ts";

// Every command is loaded at startup, so command files import slow modules only inside their
// actions.
const GROUPS = {
  "Learn:": [importCommand, backfill, distill, recall, check, test],
  "Review:": [review, lessons, corrections, flags, replay, report, preferences, killSwitch],
  "Open models:": [localModel, adapters, trainer],
  "Data and privacy:": [kinds, fields, traces, people, erase, me, backup, restore],
  "Run:": [init, serve, doctor, keys, mcp, jobs, schedules, nudges],
};

export const program = new Command("overrule")
  .description("Turn people's corrections into lessons that an agent follows.")
  .version(manifest.version, "--version", "print the version")
  .helpCommand(false)
  .examples(
    "overrule import history.csv --kind refund --decided outcome",
    "overrule distill --once",
    "overrule review",
    "overrule recall cases.csv --kind refund",
  )
  .addHelpText(
    "after",
    `
Commands use the server in OVERRULE_URL with OVERRULE_KEY, else the Postgres in
DATABASE_URL, else the folder in OVERRULE_DATA_DIR (default: .overrule).
Settings are also read from this folder's .env files, as Next.js reads them.`,
  );
for (const [heading, commands] of Object.entries(GROUPS))
  for (const command of commands) program.addCommand(command.helpGroup(heading));

/** Hints for the runtime errors that a command-line flag can fix, by error code. */
const REMEDIES: Record<string, string> = {
  thin: "Add --accept-thin.",
  no_person: "Add --as NAME.",
  other_person: "Leave out --as.",
  not_qualified: "If they are, add --qualified.",
};

export async function run() {
  // EPIPE means that a reader such as `head` closed the pipe, which is not a failure.
  process.stdout.on("error", (error) => process.exit(error.code === "EPIPE" ? 0 : 1));
  // A terminal with no size, as under `script` or `docker exec`, reports 0 columns.
  for (const stream of [process.stdout, process.stderr])
    if (stream.isTTY && !stream.columns) Object.assign(stream, { columns: 80, rows: 24 });
  try {
    await program.parseAsync();
  } catch (error) {
    const remedy = OverruleError.is(error) && REMEDIES[error.code];
    tell(remedy ? `${error.message.replace(/^as: /, "--as: ")} ${remedy}` : messageOf(error));
    process.exitCode = 1;
  }
}
