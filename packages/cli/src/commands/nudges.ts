import { counted, MODES, type RouteInput, type Subscription } from "@overrule/core";
import { Command, Option } from "commander";
import { connected } from "../connect.ts";
import { harmless, print } from "../output.ts";

export const nudges = new Command("nudges").description("who is asked to review, where and when");

function describe(person: string, { mode, channel, address, timing, confirmed, failures }: Subscription) {
  const lines = [`${person}: ${mode} by ${channel}, to ${address}`];
  if (mode === "digest") lines.push(`  ${timing?.words ?? 'When the schedule "digest" says'}.`);
  if (!confirmed)
    lines.push("  Waiting for the code that was sent there. They enter it in the console, or you with --code.");
  if (failures > 0) lines.push(`  Sending has failed ${counted(failures, "time")} in a row.`);
  return harmless(lines.join("\n"));
}

nudges
  .command("list", { isDefault: true })
  .description("say who is nudged, and what keeps failing")
  .option("--json", "print JSON")
  .action(async ({ json }: { json?: boolean }) => {
    const all = await connected((client) => client("GET /v1/nudges/subscriptions", {}));
    const lines = [...all.failing, ...all.subscriptions.map((one) => describe(one.person, one))];
    await print(json ? JSON.stringify(all) : lines.join("\n") || "Nobody is nudged.");
  });

nudges
  .command("set")
  .description("change how a person is nudged; a new address is sent a code")
  .argument("<person>", "the host's id for them, or the person of their key")
  .option("--channel <channel>", "such as email or slack")
  .option("--address <address>", "theirs on that channel")
  .option("--code <code>", "the code that was sent there")
  .addOption(new Option("--mode <mode>", "when they are nudged").choices(MODES))
  .option("--cron <cron>", 'a digest\'s own time, as in "0 9 * * 1-5"')
  .option("--time-zone <zone>", "such as Europe/Paris")
  .action(async (person: string, change: RouteInput<"POST /v1/nudges">) => {
    const { subscription } = await connected((client) => client("POST /v1/nudges", { ...change, person }));
    if (!subscription) throw new Error("Give --channel and --address.");
    await print(describe(person, subscription));
  });

nudges
  .command("stop")
  .description("stop a person's nudges, and delete their address")
  .argument("<person>", "the host's id for them, or the person of their key")
  .action(async (person: string) => {
    const { stopped } = await connected((client) => client("POST /v1/nudges/stop", { person }));
    if (!stopped) throw new Error(`"${person}" is not nudged. \`overrule nudges\` lists who is.`);
    await print("Stopped.");
  });
