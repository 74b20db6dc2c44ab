import { Command } from "../command.ts";
import type { PullFlags, PushFlags } from "../files/lesson-folder.ts";

export const pull = new Command("pull")
  .summary("write the active lessons to a folder, as YAML")
  .description("write a YAML file for each active lesson, and the kinds that they need. Unpushed edits are kept")
  .argument("<dir>", "the folder, which is made if need be")
  .option("--with-text", "also write text that is a person's own words, where erasure cannot reach it")
  .shared("kind", "json")
  .examples("overrule lessons pull lessons")
  .action(async (folder: string, flags: PullFlags) => {
    const { pullFolder } = await import("../files/lesson-folder.ts");
    await pullFolder(folder, flags);
  });

export const push = new Command("push")
  .summary("make the active lessons equal to a folder")
  .description(
    "make the active lessons of a folder's kinds equal to it, all or none. With this you approve each change, thin ones included, and confirm that it is lawful and within its kind's policy",
  )
  .argument("<dir>", "a folder that `lessons pull` wrote")
  .shared("as", "dry-run")
  .option("--force", "also overwrite the changes that were made here since the pull")
  .option("--author <name>", "who wrote the files, if not the person in --as")
  .option("--qualified", "the person in --as is qualified for high-impact kinds")
  .shared("yes", "json")
  .examples("overrule lessons push lessons --dry-run", "overrule lessons push lessons --as Ada")
  .action(async (folder: string, flags: PushFlags) => {
    const { pushFolder } = await import("../files/lesson-folder.ts");
    await pushFolder(folder, flags);
  });
