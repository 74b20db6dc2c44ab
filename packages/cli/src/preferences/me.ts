import { type Client, exportMe } from "@overrule/client";
import { counted, inWords, messageOf, type Preference } from "@overrule/core";
import { Command } from "commander";
import { confirm } from "../confirm.ts";
import { namedServer } from "../connect.ts";
import { harmless, print, tell } from "../output.ts";
import { preferenceLines } from "./lines.ts";

/** Never the database itself, which the CLI opens as an operator and not as a person. */
function asMyself() {
  const client = namedServer();
  if (client) return client;
  throw new Error(
    "Set OVERRULE_URL, and OVERRULE_KEY to a key that stands for you. An admin makes one with `overrule keys create --role capture --person YOUR-ID`.",
  );
}

async function changeOwn(id: string, change: (client: Client, own: Preference) => Promise<Preference>) {
  const client = asMyself();
  const own = (await client("GET /v1/me", {})).preferences.find((preference) => preference.id === id);
  if (!own) throw new Error(`You have no preference ${id}. \`overrule me\` lists yours.`);
  await print(preferenceLines(await change(client, own)));
}

function partsIn(json: string) {
  try {
    const parts = JSON.parse(json);
    if (parts?.constructor !== Object) throw new Error("It is no object");
    return parts;
  } catch (error) {
    throw new Error(`Give the change as JSON, such as '{"steps": []}'. ${messageOf(error)}.`);
  }
}

export const me = new Command("me").description("show, edit, export and delete what is held on you");

me.command("show", { isDefault: true })
  .description("your preferences, and a count of all else")
  .option("--json", "print JSON")
  .action(async ({ json }: { json?: boolean }) => {
    const held = await asMyself()("GET /v1/me", {});
    if (json) return print(JSON.stringify(held));
    const { id, name, consentedAt, traces, records, preferences } = held;
    for (const preference of preferences) await print(preferenceLines(preference));
    const rest = Object.entries(records).map(([sort, count]) => `${inWords(sort)}: ${count}`);
    const all = [counted(traces, "trace"), ...rest, ...(consentedAt ? [`consented ${consentedAt.slice(0, 10)}`] : [])];
    await print(harmless(`Held on ${id}${name ? ` (${name})` : ""}: ${all.join("; ")}`));
    if (preferences.some(({ status }) => status === "proposed"))
      tell("A proposed preference applies only after `overrule me confirm ID`.");
  });

for (const [verb, description] of [
  ["confirm", "let a preference apply to your runs"],
  ["decline", "decline a preference, or turn it off"],
] as const) {
  me.command(verb)
    .description(description)
    .argument("<id>")
    .action((id: string) =>
      changeOwn(id, (client, { version }) => client(`POST /v1/me/preferences/{id}/${verb}`, { id, version })),
    );
}

me.command("edit")
  .description("change a preference")
  .argument("<id>")
  .argument("<json>", "any of trigger, exceptions, action and steps, as `overrule me --json` shows them in `habit`")
  .action((id: string, json: string) =>
    changeOwn(id, (client, { version, habit }) =>
      client("POST /v1/me/preferences/{id}/edit", { id, version, habit: { ...habit, ...partsIn(json) } }),
    ),
  );

me.command("export")
  .description("print all that is held on you, as JSON")
  .action(async () => print(JSON.stringify(await exportMe(asMyself()), null, 2)));

me.command("delete")
  .description("erase all that is held on you, this key too")
  .option("--yes", "do not ask")
  .action(async ({ yes }: { yes?: boolean }) => {
    const client = asMyself();
    if (!yes) {
      if (!process.stdin.isTTY || !process.stderr.isTTY)
        throw new Error(
          "This cannot be undone, and there is no terminal to ask on. Add --yes to delete without asking.",
        );
      const { id, traces } = await client("GET /v1/me", {});
      if (!(await confirm(`Delete all that is held on "${id}" (${counted(traces, "trace")})? It cannot be undone.`)))
        throw new Error("Nothing was deleted.");
    }
    const { traces } = await client("POST /v1/me/erase", {});
    tell(`Deleted ${counted(traces, "trace")}, your preferences and your keys. Nothing more is stored on you.`);
  });
