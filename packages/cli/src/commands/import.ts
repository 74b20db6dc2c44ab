import { listed } from "@overrule/core";
import { Command, InvalidArgumentError } from "commander";
import { type ImportOptions, TYPES, withFileOptions } from "../import/options.ts";

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

export function asType(text: string, earlier: ImportOptions["type"] = []) {
  const [, column, name] = text.match(/^(.+)=(\w+)$/) ?? [];
  const type = TYPES.find((known) => known === name);
  if (!column || !type) throw new InvalidArgumentError(`Write COLUMN=TYPE, where TYPE is ${listed(TYPES, "or")}.`);
  return [...earlier, { column, type }];
}

export const importCommand = new Command("import")
  .description("store past decisions from a CSV, TSV, xlsx or JSON Lines file")
  .argument("<file>", "a row for each decision; columns that no option names are facts")
  .requiredOption("--kind <kind>", "the kind of decision; an unknown one is declared from the columns")
  .option("--skip-undecided", "leave out rows with no decision, such as open cases and totals")
  .option("--dry-run", "check the file and show the new kind, but store nothing")
  .optionsGroup("Columns:")
  .requiredOption("--decided <column>", "what the person decided")
  .option("--proposed <column>", "what the agent proposed")
  .option("--reason <column>", "why the person decided so")
  .option("--actor <column>", "who decided")
  .option("--subject <column>", "the person that the case is about")
  .option("--at <column>", "when it was decided")
  .option("--id <column>", "the decision's own id")
  .option("--ignore <column>", "a column that is not to be stored (repeatable)", repeated)
  .optionsGroup("For a new kind:")
  .option("--key <column>", "a fact that names one thing, such as a vendor (repeatable)", repeated)
  .option("--stakes <column>", "the fact that measures what is at stake, such as the amount")
  .option("--type <column=type>", `a fact's type: ${listed(TYPES, "or")} (repeatable)`, asType)
  .action(async (file: string, options: ImportOptions) => {
    const { importFile } = await import("../import/import-file.ts");
    await importFile(file, options);
  });

withFileOptions(importCommand);
