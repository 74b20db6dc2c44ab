import type { RouteOutput } from "@overrule/client";
import { inWords } from "@overrule/language";
import { group } from "../command.ts";
import { call, connected } from "../connect.ts";
import { printJson, tell } from "../output.ts";
import { type Columns, formatTime, printList } from "../terminal/columns.ts";
import { withProgress } from "../terminal/progress.ts";
import { type WhoOptions, whoOf, withWho } from "../who.ts";

export const people = group(
  "people",
  "what is held on actors and subjects",
  "overrule people find ravi",
  "overrule people export --subject customer-42 > customer-42.json",
);

export const PERSON_COLUMNS: Columns<Omit<RouteOutput<"POST /v1/people/find">["people"][number], "part">> = {
  Id: ({ id }) => id,
  Name: ({ name }) => name,
  Traces: ({ traces }) => traces,
  "Other records": ({ records }) =>
    Object.entries(records)
      .map(([sort, count]) => `${inWords(sort)}: ${count}`)
      .join("; "),
  Consented: ({ consentedAt }) => formatTime(consentedAt),
  Erased: ({ erasedAt }) => formatTime(erasedAt),
};

people
  .command("find")
  .description("find people, and count what is held on each")
  .argument("<text>", "part of an id or a name")
  .shared("json")
  .examples("overrule people find ravi")
  .action(async (search: string, { json }: { json?: boolean }) => {
    const { people, more } = await call("POST /v1/people/find", { search });
    await printList(people, { Part: ({ part }) => part, ...PERSON_COLUMNS }, json, "Nobody has such an id or name.");
    if (more) tell("There are more. Give more of the id or name.");
  });

withWho(people.command("export"))
  .description("print all that is held on a person, as JSON")
  .examples("overrule people export --subject customer-42 > customer-42.json")
  .action(async (options: WhoOptions) => {
    const who = whoOf(options);
    const { exportPerson } = await import("@overrule/client");
    const stored = await withProgress("Exporting", () =>
      connected((client) => exportPerson(client, { ...who, as: options.as })),
    );
    if (stored.traces.length === 0) tell(`No trace has this ${who.part}.`);
    await printJson(stored, 2);
  });

withWho(people.command("readmit"))
  .description("capture an erased person again, from now on")
  .examples("overrule people readmit --subject customer-42")
  .action(async (options: WhoOptions) => {
    const who = whoOf(options);
    const { wasErased } = await call("POST /v1/people/readmit", { ...who, as: options.as });
    tell(
      wasErased ? "New decisions are stored again. What was erased stays out." : `This ${who.part} is not kept out.`,
    );
  });
