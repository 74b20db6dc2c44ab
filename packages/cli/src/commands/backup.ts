import { once } from "node:events";
import { createWriteStream, existsSync } from "node:fs";
import { rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { Command } from "../command.ts";
import { atDatabase } from "../connect.ts";
import { printJson, tell } from "../output.ts";
import { megabytes, withProgress } from "../terminal/progress.ts";

export const backup = new Command("backup")
  .description("write the whole database, of every tenant, to one file")
  .argument("<file>", "where to write it")
  .option("--force", "replace the file if it exists")
  .shared("json")
  .examples("overrule backup overrule.backup", "overrule backup nightly.backup --force")
  .action(async (file: string, { force, json }: { force?: boolean; json?: boolean }) => {
    const { locationFrom, syncDirectory } = await import("@overrule/runtime");
    const location = locationFrom(process.env);
    if ("folder" in location && !existsSync(location.folder))
      throw new Error(`There is no database in ${location.folder}. Set OVERRULE_DATA_DIR or DATABASE_URL.`);
    if (existsSync(file) && !force) throw new Error(`${file} exists. Choose another name, or add --force.`);
    if (existsSync(file) && !(await stat(file)).isFile()) throw new Error(`${file} is not a plain file. Name one.`);

    // Written to a temporary file and renamed, so that the final name only ever refers to a
    // complete, synced backup.
    const partial = `${file}.${process.pid}.partial`;
    const out = createWriteStream(partial, { flags: "wx", mode: 0o600, flush: true });
    await once(out, "ready").catch((error) => {
      throw new Error(`${file} cannot be written (${error.code}). Check its folder.`);
    });
    try {
      await withProgress("Backing up", (show) => {
        out.on("drain", () => show(megabytes(out.bytesWritten)));
        return atDatabase((backups) => backups.backUp(out));
      });
      await rename(partial, file);
      syncDirectory(dirname(file));
    } finally {
      await rm(partial, { force: true });
    }
    const { size: bytes } = await stat(file);
    if (json) await printJson({ file, bytes });
    tell(`Backed up to ${file} (${bytes.toLocaleString("en-US")} bytes).`);
  });
