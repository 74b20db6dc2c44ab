import type { BackfillOptions } from "@overrule/datasets";
import { asType, TYPES, withFileOptions } from "@overrule/datasets";
import { listed } from "@overrule/language";
import { Command, repeated } from "../command.ts";

export const backfill = new Command("backfill")
  .description("give stored decisions a fact that they lack, by case id")
  .argument("<file>", "a CSV, TSV, xlsx or JSON Lines file, with a row for each case")
  .requiredKind()
  .requiredOption("--id <column>", "the case's id, or the id that the row was imported with")
  .option("--add <column>", "first add this column to the facts of a kind that import declared (repeatable)", repeated)
  .option("--type <column=type>", `an added fact's type: ${listed(TYPES, "or")} (repeatable)`, asType)
  .option("--key <column>", "an added fact that names one thing, such as a vendor (repeatable)", repeated)
  .shared("as", "dry-run", "json")
  .examples(
    "overrule backfill warranties.csv --kind refund --id order",
    "overrule backfill warranties.csv --kind refund --id order --add warranty --dry-run",
  )
  .action(async (file: string, options: BackfillOptions) => {
    const { backfillFile } = await import("../files/backfill-file.ts");
    await backfillFile(file, options);
  });

withFileOptions(backfill);
