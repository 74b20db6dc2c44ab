import { MAX_TABLE_ROWS } from "@overrule/core";
import { counted } from "@overrule/language";
import { Option } from "commander";
import { Command } from "../command.ts";
import { connected } from "../connect.ts";
import { ROWS } from "../lessons/describe.ts";
import { currentVersion, LESSON } from "../lessons/named.ts";
import { printJson, tell } from "../output.ts";
import { printList } from "../terminal/columns.ts";

interface Filter {
  search?: string;
  show: "changes" | "all" | "doubtful";
}

export const rows = new Command("rows")
  .summary("list the rows of a lesson that is a table")
  .description("list a table's rows, each with its evidence and replay. Of a revision, those that it changes")
  .argument("<lesson>", LESSON)
  .option("--search <text>", "only rows whose value or decision holds this")
  .addOption(new Option("--show <rows>", "which rows").choices(["changes", "all", "doubtful"]).default("changes"))
  .shared("json")
  .examples("overrule lessons rows L12", "overrule lessons rows L12 --show all --search acme")
  .action((name: string, { json, ...filter }: Filter & { json?: boolean }) =>
    connected(async (client) => {
      const query = { ...(await currentVersion(client, name)), ...filter, limit: 2 * MAX_TABLE_ROWS };
      await printList(
        (await client("GET /v1/lessons/{id}/versions/{version}/table/rows", query)).rows,
        ROWS,
        json,
        "No rows.",
      );
    }),
  );

export const strike = new Command("strike")
  .summary("propose a table without some of its rows")
  .description("propose a table without some rows. They stay out until there is new evidence for them")
  .argument("<lesson>", LESSON)
  .argument("<value...>", "the key's value in each row, such as a vendor's name")
  .shared("as", "if-state", "json")
  .examples('overrule lessons strike L12 "Acme Ltd" Globex')
  .action(
    async (name: string, values: string[], { json, ...options }: { as?: string; ifState?: string; json?: boolean }) => {
      const lesson = await connected(async (client) =>
        client("POST /v1/lessons/{id}/versions/{version}/table/strike", {
          ...(await currentVersion(client, name)),
          values,
          ...options,
        }),
      );
      if (json) await printJson(lesson);
      const { id, version, status, sentences } = lesson;
      tell(`Struck ${counted(new Set(values).size, "row")}. Version ${version} is ${status}: ${sentences.title}.`);
      if (status === "proposed") tell(`To approve it, run \`overrule lessons approve ${id}\`.`);
    },
  );
