import { type RecallOptions, withFileOptions } from "@overrule/datasets";
import { Command } from "../command.ts";

export const recall = new Command("recall")
  .description("match the active lessons against each case in a file")
  .argument("<file>", "a CSV, TSV, xlsx or JSON Lines file, with a row of facts for each case")
  .requiredKind()
  .shared("lessons")
  .option("--json", "print a line of JSON for each row: {decision, parameters?, lessons}")
  .examples("overrule recall cases.csv --kind refund", "overrule recall cases.jsonl --kind refund --json")
  .action(async (file: string, options: RecallOptions) => {
    const { recallFile } = await import("../files/recall-file.ts");
    await recallFile(file, options);
  });

withFileOptions(recall);
