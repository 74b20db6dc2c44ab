import { once } from "node:events";
import { createWriteStream, existsSync } from "node:fs";
import { rename, rm, stat } from "node:fs/promises";
import { locationFrom } from "@overrule/runtime";
import { Command } from "commander";
import { atDatabase } from "../connect.ts";
import { tell } from "../output.ts";

export const backup = new Command("backup")
  .description("write everything in the database, of every tenant, to one file")
  .argument("<file>", "where to write it")
  .option("--force", "replace the file if it exists")
  .action(async (file: string, { force }: { force?: boolean }) => {
    const location = locationFrom(process.env);
    if ("folder" in location && !existsSync(location.folder))
      throw new Error(`There is no database in ${location.folder}. Set OVERRULE_DATA_DIR or DATABASE_URL.`);
    if (existsSync(file) && !force) throw new Error(`${file} exists. Choose another name, or add --force.`);
    if (existsSync(file) && !(await stat(file)).isFile()) throw new Error(`${file} is not a plain file. Name one.`);

    // The name is given only to a backup that is whole and on the disk.
    const partial = `${file}.${process.pid}.partial`;
    const out = createWriteStream(partial, { flags: "wx", mode: 0o600, flush: true });
    await once(out, "ready").catch((error) => {
      throw new Error(`${file} cannot be written (${error.code}). Check its folder.`);
    });
    try {
      await atDatabase((backups) => backups.backUp(out));
      await rename(partial, file);
    } finally {
      await rm(partial, { force: true });
    }
    tell(`Backed up to ${file} (${(await stat(file)).size.toLocaleString("en-US")} bytes).`);
  });
