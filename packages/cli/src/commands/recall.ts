import { Command } from "commander";
import { type RecallOptions, withFileOptions } from "../import/options.ts";

export const recall = new Command("recall")
  .description("show the active lessons that match each case in a file")
  .argument("<file>", "a CSV, TSV, xlsx or JSON Lines file, with a row of facts for each case")
  .requiredOption("--kind <kind>", "the kind of decision")
  .option("--json", "print a line for each row: {decision, lessons}")
  .action(async (file: string, options: RecallOptions) => {
    const { recallFile } = await import("../import/recall-file.ts");
    await recallFile(file, options);
  });

withFileOptions(recall);
