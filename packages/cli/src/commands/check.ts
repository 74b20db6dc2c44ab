import { Command } from "../command.ts";
import type { ConversationOptions } from "../files/import-conversations.ts";

export const check = new Command("check")
  .description(
    "hold the last call of each conversation in a file against an agent's active lessons, or recall the notes for its last message",
  )
  .argument("<file>", "JSON Lines, with a conversation on each line")
  .requiredOption("--agent <name>", "the agent whose conversations these are")
  .shared("lessons")
  .option("--encoding <name>", "of the file, unless it is UTF-8 or has a byte order mark")
  .option("--json", "print a line of JSON for each conversation: {id, call, lessons, text}")
  .examples("overrule check conversations.jsonl --agent support", "overrule check new.jsonl --agent support --json")
  .action(async (file: string, options: ConversationOptions) => {
    const { checkFile } = await import("../files/check-file.ts");
    await checkFile(file, options);
  });
