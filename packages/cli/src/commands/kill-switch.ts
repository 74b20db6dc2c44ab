import { GROUNDS, type Grounds, type RouteOutput } from "@overrule/core";
import { Command, Option } from "commander";
import { connected } from "../connect.ts";
import { harmless, print } from "../output.ts";

export const killSwitch = new Command("kill-switch").description(
  "stop every lesson of a kind, or of all kinds, at once",
);

function show({ switches }: RouteOutput<"GET /v1/kill-switch">) {
  const lines = switches.map(
    ({ kind, why, at, by }) =>
      `On for ${kind === null ? "every kind" : `the kind "${kind}"`} since ${at}${by ? `, by ${by}` : ""} (${why}).`,
  );
  return print(harmless(lines.join("\n")) || "No kill switch is on.");
}

killSwitch
  .command("show", { isDefault: true })
  .description("say which switches are on")
  .action(async () => show(await connected((client) => client("GET /v1/kill-switch", {}))));

killSwitch
  .command("on")
  .description("stop recall and gates; capture and learning go on")
  .option("--kind <kind>", "only this kind")
  .option("--as <name>", "the person who does")
  .addOption(new Option("--why <grounds>", "for the audit log").choices(GROUNDS))
  .action(async (options: { kind?: string; as?: string; why?: Grounds }) =>
    show(await connected((client) => client("POST /v1/kill-switch", { ...options, on: true }))),
  );

killSwitch
  .command("off")
  .description("let the lessons act again")
  .option("--kind <kind>", "the switch of this kind")
  .option("--as <name>", "the person who does, unless the key stands for one")
  .action(async (options: { kind?: string; as?: string }) =>
    show(await connected((client) => client("POST /v1/kill-switch", { ...options, on: false }))),
  );
