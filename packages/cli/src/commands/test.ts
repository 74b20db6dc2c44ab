import { withFileOptions } from "@overrule/datasets";
import { Option } from "commander";
import { Command } from "../command.ts";
import type { TestFlags } from "../files/test-file.ts";

export const test = new Command("test")
  .summary("test a folder of lessons against a file of cases")
  .description("test a folder of lessons against a file of cases, with no database. It exits 1 on any difference")
  .argument("<file>", "a spreadsheet of cases, JSON Lines of conversations, or a file that --write-cases wrote")
  .requiredOption("--lessons <dir>", "a folder that `lessons pull` wrote")
  .addOption(new Option("--kind <kind>", "the kind of decision, if the folder has several").conflicts("agent"))
  .option("--agent <name>", "the agent, if the folder has several")
  .option("--expected <column>", "the column or field with the expected result (default: expected)")
  .option("--junit <file>", "also write a JUnit XML report")
  .option("--write-cases", "instead, write the file from the stored decisions. This needs the database")
  .shared("json")
  .examples(
    "overrule test cases.csv --kind refund --lessons lessons --expected outcome",
    "overrule test conversations.jsonl --agent support --lessons lessons --junit report.xml",
    "overrule test cases.jsonl --kind refund --lessons lessons --write-cases",
  )
  .action(async (file: string, flags: TestFlags) => {
    const { testFile } = await import("../files/test-file.ts");
    await testFile(file, flags);
  });

withFileOptions(test);
