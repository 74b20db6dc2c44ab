import type { Who } from "@overrule/client";
import { counted, listed } from "@overrule/language";
import { Command } from "../command.ts";
import { call } from "../connect.ts";
import { printJson, tell } from "../output.ts";
import { confirmErasing } from "../terminal/confirm.ts";
import { withProgress } from "../terminal/progress.ts";
import { type WhoOptions, whoOf, withWho } from "../who.ts";

async function questionOn({ part, id }: Who) {
  const { people } = await call("POST /v1/people/find", { search: id });
  const stored = people.find((one) => one.part === part && one.id === id);
  const what = stored
    ? `${stored.name ? `${stored.name}, ` : ""}${counted(stored.traces, "trace")}`
    : "nothing is held on them";
  return `Erase the ${part} "${id}" (${what})?`;
}

export const erase = withWho(new Command("erase").description("erase a person, and keep them from coming back"))
  .shared("yes", "json")
  .examples("overrule erase --subject customer-42", "overrule erase --actor ravi --yes --as Ada")
  .action(async (options: WhoOptions & { yes?: boolean }) => {
    const who = whoOf(options);
    if (!options.yes) await confirmErasing(() => questionOn(who));
    const erased = await withProgress("Erasing", () => call("POST /v1/people/erase", { ...who, as: options.as }));
    if (options.json) await printJson(erased);

    const lessons = erased.lessons > 0 ? ` and ${counted(erased.lessons, "lesson")} for them alone` : "";
    tell(`Erased ${counted(erased.traces, "trace")}${lessons}. Nothing more is stored on this ${who.part}.`);
    if (erased.suspended.length > 0)
      tell(`Suspended, since they rested on what was erased: ${listed(erased.suspended, "and")}.`);
    const other = who.part === "actor" ? "subject" : "actor";
    if (erased.heldInOtherPart)
      tell(`The ${other} with this id is still held. If that is the same person, use --${other} too.`);
    else if (erased.traces === 0) tell("If you expected traces, check the id with `overrule people find`.");
  });
