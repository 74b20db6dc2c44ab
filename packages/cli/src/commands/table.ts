import type { Client } from "@overrule/client";
import { counted, MOST_TABLE_ROWS, type RouteOutput } from "@overrule/core";
import { Command, Option } from "commander";
import { connected } from "../connect.ts";
import { harmless, print, tell } from "../output.ts";

type Row = RouteOutput<"GET /v1/lessons/{id}/versions/{version}/table/rows">["rows"][number];

export const table = new Command("table").description("read and strike the rows of a lesson that is a table");

/** The version that waits for review, else the one in force, else the last. */
async function versionOf(client: Client, id: string) {
  const { lessons } = await client("GET /v1/lessons", { id });
  const lesson = lessons.findLast(({ status }) => status !== "rejected" && status !== "retired") ?? lessons.at(-1);
  if (!lesson) throw new Error(`There is no lesson ${id}. See \`overrule lessons list\`.`);
  return { id, version: (lessons.find(({ status }) => status === "proposed") ?? lesson).version };
}

function forPeople({ value, decision, was, evidence, replay }: Row) {
  const says = was === null || was === decision ? decision : `${decision ?? "removed"} (was ${was})`;
  const figures = `${counted(evidence, "decision")}, fixes ${replay.fixed}, breaks ${replay.broken} (${replay.verdict})`;
  return harmless([`${value} → ${says}`, figures, ...replay.notes].join(" · "));
}

table
  .command("rows")
  .description("list a table's rows, each with its evidence and replay. Of a revision, those that it changes")
  .argument("<id>", "a lesson id, such as L12")
  .option("--search <text>", "only rows whose value or decision holds this")
  .addOption(new Option("--show <rows>", "which rows").choices(["changes", "all", "doubtful"]).default("changes"))
  .option("--json", "print a JSON array")
  .action(
    (id: string, { json, ...filter }: { search?: string; show: "changes" | "all" | "doubtful"; json?: boolean }) =>
      connected(async (client) => {
        const query = { ...(await versionOf(client, id)), ...filter, limit: 2 * MOST_TABLE_ROWS };
        const { rows } = await client("GET /v1/lessons/{id}/versions/{version}/table/rows", query);
        await print(json ? JSON.stringify(rows) : rows.map(forPeople).join("\n") || "No rows.");
      }),
  );

table
  .command("strike")
  .description("propose the table without some rows. They stay out until there is new evidence for them")
  .argument("<id>", "a lesson id, such as L12")
  .argument("<value...>", "the key's value in each row, such as a vendor's name")
  .requiredOption("--as <name>", "the person who does")
  .action((id: string, values: string[], { as }: { as: string }) =>
    connected(async (client) => {
      const input = { ...(await versionOf(client, id)), values, as };
      const { version, status, sentences } = await client(
        "POST /v1/lessons/{id}/versions/{version}/table/strike",
        input,
      );
      const next = status === "proposed" ? `\nTo approve it, run \`overrule lessons approve ${id}\`.` : "";
      tell(
        `Struck ${counted(new Set(values).size, "row")}. Version ${version} is ${status}: ${sentences.title}.${next}`,
      );
    }),
  );
