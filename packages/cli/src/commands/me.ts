import type { Client, Preference } from "@overrule/client";
import { messageOf } from "@overrule/core";
import { counted } from "@overrule/language";
import { group } from "../command.ts";
import { namedServer } from "../connect.ts";
import { print, printJson, tell } from "../output.ts";
import { printItem, table } from "../terminal/columns.ts";
import { confirmErasing } from "../terminal/confirm.ts";
import { PERSON_COLUMNS } from "./people.ts";
import { PREFERENCES } from "./preferences.ts";

export const me = group(
  "me",
  "what is held on you, by a key that stands for you",
  "OVERRULE_URL=http://localhost:4100 OVERRULE_KEY=$KEY overrule me show",
);

const ID = "a preference's id, from `overrule me show`";

interface Options {
  json?: boolean;
}

/**
 * Requires a server and a personal key. Opening the database directly would make the CLI an
 * operator, not a person.
 */
async function asMyself() {
  const client = await namedServer();
  if (client) return client;
  throw new Error(
    "Set OVERRULE_URL, and OVERRULE_KEY to a key that stands for you. An admin makes one with `overrule keys create --role capture --person YOUR-ID`.",
  );
}

async function changeOwn(
  id: string,
  { json }: Options,
  change: (client: Client, own: Preference) => Promise<Preference>,
) {
  const client = await asMyself();
  const own = (await client("GET /v1/me", {})).preferences.find((preference) => preference.id === id);
  if (!own) throw new Error(`You have no preference ${id}. See \`overrule me show\`.`);
  await printItem(await change(client, own), PREFERENCES, json);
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

me.command("show")
  .description("show your preferences, and count all else")
  .shared("json")
  .examples("overrule me show")
  .action(async ({ json }: Options) => {
    const stored = await (await asMyself())("GET /v1/me", {});
    if (json) return printJson(stored);
    await print(table([stored], PERSON_COLUMNS));
    if (stored.preferences.length > 0) await print(`\n${table(stored.preferences, PREFERENCES)}`);
    if (stored.preferences.some(({ status }) => status === "proposed"))
      tell("A proposed preference applies only after `overrule me confirm ID`.");
  });

for (const [verb, description] of [
  ["confirm", "let a preference apply to your runs"],
  ["decline", "decline a preference, or turn it off"],
] as const) {
  me.command(verb)
    .description(description)
    .argument("<id>", ID)
    .shared("json")
    .examples(`overrule me ${verb} $ID`)
    .action((id: string, options: Options) =>
      changeOwn(id, options, (client, { version }) => client(`POST /v1/me/preferences/{id}/${verb}`, { id, version })),
    );
}

me.command("edit")
  .description("change a preference")
  .argument("<id>", ID)
  .argument("<change>", "JSON with any of trigger, exceptions, action and steps, as in `overrule me show --json`")
  .shared("json")
  .examples(`overrule me edit $ID '{"steps": ["check_ledger"]}'`)
  .action((id: string, change: string, options: Options) =>
    changeOwn(id, options, (client, { version, habit }) =>
      client("POST /v1/me/preferences/{id}/edit", { id, version, habit: { ...habit, ...partsIn(change) } }),
    ),
  );

me.command("export")
  .description("print all that is held on you, as JSON")
  .examples("overrule me export > me.json")
  .action(async () => {
    const { exportMe } = await import("@overrule/client");
    await printJson(await exportMe(await asMyself()), 2);
  });

me.command("erase")
  .description("erase all that is held on you, this key too")
  .shared("yes", "json")
  .examples("overrule me erase")
  .action(async ({ yes, json }: Options & { yes?: boolean }) => {
    const client = await asMyself();
    if (!yes)
      await confirmErasing(async () => {
        const { id, traces } = await client("GET /v1/me", {});
        return `Erase all that is held on "${id}" (${counted(traces, "trace")})?`;
      });
    const erased = await client("POST /v1/me/erase", {});
    if (json) await printJson(erased);
    tell(`Erased ${counted(erased.traces, "trace")}, your preferences and your keys. Nothing more is stored on you.`);
  });
