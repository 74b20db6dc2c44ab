#!/usr/bin/env node
import { messageOf } from "@overrule/core";
import { Command } from "commander";
import { distill } from "./commands/distill.ts";
import { importCommand } from "./commands/import.ts";
import { keys } from "./commands/keys.ts";
import { lessons } from "./commands/lessons.ts";
import { recall } from "./commands/recall.ts";
import { serve } from "./commands/serve.ts";
import { traces } from "./commands/traces.ts";
import { tell } from "./output.ts";

const program = new Command("overrule").description("Turn people's corrections into lessons that an agent follows.");
for (const command of [importCommand, distill, lessons, recall, traces, keys, serve]) program.addCommand(command);

// A reader such as `head` has seen enough.
process.stdout.on("error", (error) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  tell(messageOf(error));
  process.exitCode = 1;
}
