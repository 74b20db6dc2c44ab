import { listed } from "@overrule/core";
import { Command } from "commander";
import type { BackfillOptions } from "../backfill/backfill-file.ts";
import { TYPES, withFileOptions } from "../import/options.ts";
import { asType, repeated } from "./import.ts";

export const backfill = new Command("backfill")
  .description("give stored decisions a fact that they lack, by case id")
  .argument("<file>", "a CSV, TSV, xlsx or JSON Lines file, with a row for each case")
  .requiredOption("--kind <kind>", "the kind of decision")
  .requiredOption("--id <column>", "the case's id, or the id that the row was imported with")
  .option("--add <column>", "first add this column to the facts of a kind that import declared (repeatable)", repeated)
  .option("--type <column=type>", `an added fact's type: ${listed(TYPES, "or")} (repeatable)`, asType)
  .option("--key <column>", "an added fact that names one thing, such as a vendor (repeatable)", repeated)
  .option("--as <name>", "the person who does, for the audit log")
  .option("--dry-run", "check the file, but store nothing")
  .option("--json", "print {updated, unchanged, kept, notFound}")
  .action(async (file: string, options: BackfillOptions) => {
    const { backfillFile } = await import("../backfill/backfill-file.ts");
    await backfillFile(file, options);
  });

withFileOptions(backfill);
