import { type Client, eachTrace } from "@overrule/client";
import { listed } from "@overrule/core";
import { Command, Option } from "commander";
import { connected } from "../connect.ts";
import { csvLines } from "../export/csv.ts";
import { trainingPairs } from "../export/training-pairs.ts";
import { print, tell } from "../output.ts";

export const traces = new Command("traces").description("the stored decisions");

interface Options {
  format: "jsonl" | "csv" | "chat";
  kind?: string;
  lesson?: string;
}

async function* linesOf(client: Client, { format, kind, lesson: id }: Options) {
  if (format === "jsonl") {
    for await (const trace of eachTrace(client, { kind }))
      yield JSON.stringify({ format: 1, ...trace }, (_, value) => value ?? undefined);
    return;
  }
  const all = (await client("GET /v1/kinds", {})).kinds.map(({ spec }) => spec);
  const kinds = all.filter(({ name }) => kind === undefined || name === kind);
  if (kind !== undefined && kinds.length === 0) {
    const names = all.map(({ name }) => `"${name}"`);
    throw new Error(`There is no kind "${kind}". The kinds are: ${listed(names, "and") || "none yet"}.`);
  }
  if (format === "csv") return yield* csvLines(client, kinds, kind);

  const { lessons } = await client("GET /v1/lessons", { id, kind, status: "active" });
  if (lessons.length === 0 && id)
    throw new Error(`No version of lesson ${id} is active. See \`overrule lessons list\`.`);
  if (lessons.length === 0) tell("No lesson is active, so there are no pairs.");
  yield* trainingPairs(client, kinds, lessons, tell);
}

traces
  .command("export")
  .description("print every trace, by default as JSON Lines in the shape that POST /v1/traces takes")
  .option("--kind <kind>", "only this kind")
  .addOption(
    new Option(
      "--format <format>",
      "csv is for a spreadsheet; chat gives each active lesson's corrections as training pairs",
    )
      .choices(["jsonl", "csv", "chat"])
      .default("jsonl"),
  )
  .option("--lesson <id>", "with --format chat, only this lesson")
  .action((options: Options) => {
    if (options.lesson !== undefined && options.format !== "chat") throw new Error("--lesson needs --format chat.");
    return connected(async (client) => {
      for await (const line of linesOf(client, options)) await print(line);
    });
  });
