import { Option } from "commander";
import { group } from "../command.ts";
import type { ExportOptions } from "../files/export-traces.ts";

export const traces = group(
  "traces",
  "export the stored decisions, or import an export",
  "overrule traces export > traces.jsonl",
);

traces
  .command("export")
  .description("print every trace, by default as JSON Lines in the shape that POST /v1/traces takes")
  .shared("kind")
  .addOption(
    new Option(
      "--format <format>",
      "csv is for a spreadsheet; chat gives each active lesson's corrections as training pairs",
    )
      .choices(["jsonl", "csv", "chat"])
      .default("jsonl"),
  )
  .option("--lesson <lesson>", "with --format chat, only this lesson")
  .examples(
    "overrule traces export > traces.jsonl",
    "overrule traces export --kind refund --format csv > refunds.csv",
    "overrule traces export --format chat --lesson L12 > pairs.jsonl",
  )
  .action(async (options: ExportOptions) => {
    if (options.lesson !== undefined && options.format !== "chat") throw new Error("--lesson needs --format chat.");
    await (await import("../files/export-traces.ts")).exportTraces(options);
  });

traces
  .command("import")
  .description("store the traces of a JSON Lines export as they were, and declare their kinds if they are new")
  .argument("<file>", "a file that `overrule traces export` wrote")
  .shared("json")
  .examples("overrule traces import traces.jsonl")
  .action(async (file: string, options: { json?: boolean }) => {
    await (await import("../files/import-traces.ts")).importTraces(file, options);
  });
