import type { RouteInput, Subscription } from "@overrule/client";
import { MODES } from "@overrule/core";
import { counted } from "@overrule/language";
import { Option } from "commander";
import { group } from "../command.ts";
import { call } from "../connect.ts";
import { tell } from "../output.ts";
import { type Columns, printItem, printList } from "../terminal/columns.ts";
import { confirmedTiming, whenOption } from "../terminal/read-back.ts";

export const nudges = group(
  "nudges",
  "who is asked to review, where and when",
  "overrule nudges list",
  "overrule nudges set ravi --channel email --address ravi@shop.example",
);

const PERSON = "your id for them, or the person of their key";

type SetOptions = RouteInput<"POST /v1/nudges"> & { when?: string; yes?: boolean; json?: boolean };

/** The zone of the person's own digest, or else of the team's. */
async function usualZoneOf(person: string) {
  const { subscriptions } = await call("GET /v1/nudges/subscriptions", {});
  const own = subscriptions.find((subscription) => subscription.person === person)?.timing;
  return (own ?? (await call("GET /v1/nudges", {})).digest)?.timeZone;
}

function noteOn({ confirmed, pending, paused, failures }: Subscription) {
  const code = "They enter it in the console, or you with --code.";
  if (paused) return "Paused, because they have no valid key. It goes on once they have a new one.";
  if (pending) return `${pending.address} takes its place once the code that was sent there is entered. ${code}`;
  if (failures > 0) return `Sending has failed ${counted(failures, "time")} in a row.`;
  return !confirmed && `Waiting for the code that was sent there. ${code}`;
}

const COLUMNS: Columns<Subscription & { person: string }> = {
  Person: ({ person }) => person,
  Channel: ({ channel }) => channel,
  Address: ({ address }) => address,
  Mode: ({ mode }) => mode,
  When: ({ mode, timing }) => mode === "digest" && (timing?.words ?? 'When the schedule "digest" says'),
  Note: noteOn,
};

nudges
  .command("list")
  .description("list who is nudged, and say what keeps failing")
  .shared("json")
  .examples("overrule nudges list")
  .action(async ({ json }: { json?: boolean }) => {
    const { subscriptions, failing } = await call("GET /v1/nudges/subscriptions", {});
    await printList(subscriptions, COLUMNS, json, "Nobody is nudged.");
    failing.forEach(tell);
  });

nudges
  .command("set")
  .description("change how a person is nudged; a new address is sent a code")
  .argument("<person>", PERSON)
  .option("--channel <channel>", "such as email or slack")
  .option("--address <address>", "theirs on that channel")
  .option("--code <code>", "the code that was sent there")
  .addOption(new Option("--mode <mode>", "when they are nudged").choices(MODES))
  .addOption(
    whenOption(`a digest's own time in plain words, such as "weekdays at 9"; it is read back first`).implies({
      mode: "digest",
    }),
  )
  .option("--cron <cron>", "a digest's own time: minute, hour, day, month and weekday")
  .option("--time-zone <zone>", "such as Europe/Paris")
  .shared("yes", "json")
  .examples(
    "overrule nudges set ravi --channel email --address ravi@shop.example",
    'overrule nudges set ravi --when "weekdays at 9" --time-zone Europe/Paris',
  )
  .action(async (person: string, { json, when, yes, ...change }: SetOptions) => {
    const timing = when !== undefined && (await confirmedTiming({ ...change, when, yes }, () => usualZoneOf(person)));
    const { subscription } = await call("POST /v1/nudges", { ...change, ...timing, person });
    if (!subscription) throw new Error("Give --channel and --address.");
    await printItem({ ...subscription, person }, COLUMNS, json);
  });

nudges
  .command("stop")
  .description("stop a person's nudges, and delete their address")
  .argument("<person>", PERSON)
  .examples("overrule nudges stop ravi")
  .action(async (person: string) => {
    const { stopped } = await call("POST /v1/nudges/stop", { person });
    if (!stopped) throw new Error(`"${person}" is not nudged. See \`overrule nudges list\`.`);
    tell(`"${person}" is no longer nudged.`);
  });
