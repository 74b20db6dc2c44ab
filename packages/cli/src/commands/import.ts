import { asType, type ImportOptions, TYPES, withFileOptions } from "@overrule/datasets";
import { listed } from "@overrule/language";
import { Option } from "commander";
import { Command, repeated } from "../command.ts";

const FOR_AGENTS = ["dry-run", "json", "encoding"];

export const importCommand = new Command("import")
  .description("store an agent's past conversations, or past decisions from a spreadsheet or JSON Lines")
  .argument(
    "<file>",
    "for --agent, JSON Lines with a conversation on each line; for --kind, CSV, TSV, xlsx or JSON Lines with a row for each decision, whose columns are facts unless an option names them",
  )
  .option("--agent <name>", "the agent whose conversations these are; an unknown one is declared")
  .option("--kind <kind>", "the kind of decision; an unknown one is declared from the columns")
  .option("--skip-undecided", "leave out rows with no decision, such as open cases")
  .addOption(
    new Option("--overlap <rows>", "whether rows that equal stored ones are the same decisions or new ones").choices([
      "same",
      "new",
    ]),
  )
  .shared("dry-run", "json")
  .optionsGroup("Columns:")
  .option("--decided <column>", "what the person decided (required with --kind)")
  .option("--proposed <column>", "what the agent proposed")
  .option("--reason <column>", "why the person decided so")
  .option("--actor <column>", "who decided")
  .option("--subject <column>", "the person that the case is about")
  .option("--at <column>", "when it was decided")
  .option("--id <column>", "the decision's own id")
  .option("--ignore <column>", "a column that is not to be stored (repeatable)", repeated)
  .option("--keep <column>", "a column to store although it looks personal (repeatable)", repeated)
  .optionsGroup("For a new kind:")
  .option("--key <column>", "a fact that names one thing, such as a vendor (repeatable)", repeated)
  .option("--stakes <column>", "the fact that measures what is at stake, such as the amount")
  .option("--type <column=type>", `a fact's type: ${listed(TYPES, "or")} (repeatable)`, asType)
  .examples(
    "overrule import conversations.jsonl --agent support",
    "overrule import history.csv --kind refund --decided outcome --dry-run",
    "overrule import history.xlsx --kind refund --decided outcome --proposed agent --reason notes",
    "overrule import invoices.csv --kind invoice --decided account --key vendor --at paid",
  )
  .action(async (file: string, { agent, ...options }: ImportOptions & { agent?: string }, command: Command) => {
    if (agent !== undefined) {
      const other = command.options.find(
        (option) => option.attributeName() in options && !FOR_AGENTS.includes(option.name()),
      );
      if (other) command.error(`error: option '${other.flags}' cannot be used with option '--agent <name>'`);
      const { importConversationsFile } = await import("../files/import-conversations.ts");
      return importConversationsFile(file, { agent, ...options });
    }
    if (options.kind === undefined)
      command.error("error: give '--agent <name>' for conversations, or '--kind <kind>' for a table");
    if (options.decided === undefined) command.error("error: required option '--decided <column>' not specified");
    const { importFile } = await import("../files/import-file.ts");
    await importFile(file, options);
  });

withFileOptions(importCommand);
