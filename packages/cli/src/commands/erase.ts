import { counted, listed, type Who } from "@overrule/core";
import { Command } from "commander";
import { confirm } from "../confirm.ts";
import { connected } from "../connect.ts";
import { print, tell } from "../output.ts";
import { type WhoOptions, whoOf, withWho } from "../who.ts";

async function isConfirmed({ part, id }: Who) {
  if (!process.stdin.isTTY || !process.stderr.isTTY)
    throw new Error("Erasing cannot be undone, and there is no terminal to ask on. Add --yes to erase without asking.");
  // Apart from the erasure, so that the embedded database is not held while the question waits.
  const { people } = await connected((client) => client("POST /v1/people/find", { search: id }));
  const held = people.find((one) => one.part === part && one.id === id);
  const what = held
    ? `${held.name ? `${held.name}, ` : ""}${counted(held.traces, "trace")}`
    : "nothing is held on them";
  return confirm(`Erase the ${part} "${id}" (${what})? It cannot be undone.`);
}

export const erase = withWho(new Command("erase").description("erase a person, and keep them from coming back"))
  .option("--yes", "do not ask")
  .option("--json", "print JSON")
  .action(async (options: WhoOptions & { yes?: boolean; json?: boolean }) => {
    const who = whoOf(options);
    if (!options.yes && !(await isConfirmed(who))) throw new Error("Nothing was erased.");
    const erased = await connected((client) => client("POST /v1/people/erase", { ...who, as: options.as }));
    if (options.json) return print(JSON.stringify(erased));

    const lessons = erased.lessons > 0 ? ` and ${counted(erased.lessons, "lesson")} for them alone` : "";
    tell(`Erased ${counted(erased.traces, "trace")}${lessons}. Nothing more is stored on this ${who.part}.`);
    if (erased.suspended.length > 0)
      tell(`Suspended, since they rested on what was erased: ${listed(erased.suspended, "and")}.`);
    const other = who.part === "actor" ? "subject" : "actor";
    if (erased.heldInOtherPart)
      tell(`The ${other} with this id is still held. If that is the same person, use --${other} too.`);
    else if (erased.traces === 0) tell("If you expected traces, check the id with `overrule people find`.");
  });
