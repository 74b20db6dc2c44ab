import { exportPerson } from "@overrule/client";
import { counted, inWords } from "@overrule/core";
import { Command } from "commander";
import { connected } from "../connect.ts";
import { harmless, print, tell } from "../output.ts";
import { type WhoOptions, whoOf, withWho } from "../who.ts";

export const people = new Command("people").description("what is held on actors and subjects");

people
  .command("find")
  .description("find people, and count what is held on each")
  .argument("<text>", "part of an id or a name")
  .option("--json", "print JSON")
  .action(async (text: string, { json }: { json?: boolean }) => {
    const found = await connected((client) => client("POST /v1/people/find", { search: text }));
    if (found.more) tell("There are more. Give more of the id or name.");
    if (json) return print(JSON.stringify(found.people));
    if (found.people.length === 0) tell("Nobody has such an id or name.");
    for (const { part, id, name, traces, records, erasedAt } of found.people) {
      const rest = Object.entries(records).map(([sort, count]) => `${inWords(sort)}: ${count}`);
      const held = [counted(traces, "trace"), ...rest, ...(erasedAt ? [`erased ${erasedAt}`] : [])];
      await print(harmless(`${part} ${id}${name ? ` (${name})` : ""}: ${held.join("; ")}`));
    }
  });

withWho(people.command("export").description("print all that is held on a person, as JSON")).action(
  async (options: WhoOptions) => {
    const who = whoOf(options);
    const held = await connected((client) => exportPerson(client, { ...who, as: options.as }));
    if (held.traces.length === 0) tell(`No trace has this ${who.part}.`);
    await print(JSON.stringify(held, null, 2));
  },
);

withWho(people.command("readmit").description("capture an erased person again, from now on")).action(
  async (options: WhoOptions) => {
    const who = whoOf(options);
    const { wasErased } = await connected((client) => client("POST /v1/people/readmit", { ...who, as: options.as }));
    tell(
      wasErased ? "New decisions are stored again. What was erased stays out." : `This ${who.part} is not kept out.`,
    );
  },
);
