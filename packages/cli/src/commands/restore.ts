import { createReadStream, statSync } from "node:fs";
import { counted } from "@overrule/core";
import { Command } from "commander";
import { atDatabase } from "../connect.ts";
import { tell } from "../output.ts";

export const restore = new Command("restore")
  .description("load a backup into an empty database, whole or not at all")
  .argument("<file>", "a file that `overrule backup` wrote")
  .action(async (file: string) => {
    if (statSync(file, { throwIfNoEntry: false })?.isDirectory() !== false)
      throw new Error(`There is no file ${file}.`);
    const { rows, takenAt } = await atDatabase((backups) => backups.restore(createReadStream(file)));
    tell(`Restored ${counted(rows, "row")}, as they were at ${takenAt}.`);
  });
