import { GROUNDS, type RouteInput } from "@overrule/core";
import { Command, Option } from "commander";
import { connected } from "../connect.ts";
import { print, tell } from "../output.ts";
import { preferenceLines } from "./lines.ts";

export const preferences = new Command("preferences").description("see and stop people's preferences, as a reviewer");

preferences
  .command("list")
  .description("everyone's preferences, newest first")
  .option("--kind <kind>", "only those of this kind")
  .option("--json", "print JSON")
  .action(async ({ kind, json }: { kind?: string; json?: boolean }) => {
    const { preferences } = await connected((client) => client("GET /v1/preferences", { kind }));
    if (json) return print(JSON.stringify(preferences));
    if (preferences.length === 0) tell("Nobody has a preference.");
    for (const preference of preferences) await print(preferenceLines(preference, preference.for));
  });

preferences
  .command("stop")
  .description("stop a preference, for good")
  .argument("<id>")
  .option("--as <name>", "the person who does this, for the audit log")
  .addOption(new Option("--why <grounds>", "for the audit log").choices(GROUNDS))
  .action(async (id: string, options: Omit<RouteInput<"POST /v1/preferences/{id}/stop">, "id">) => {
    await print(
      preferenceLines(await connected((client) => client("POST /v1/preferences/{id}/stop", { id, ...options }))),
    );
  });
