import { createReadStream, statSync } from "node:fs";
import { Readable } from "node:stream";
import { counted } from "@overrule/language";
import { Command } from "../command.ts";
import { atDatabase } from "../connect.ts";
import { printJson, tell } from "../output.ts";
import { formatTime } from "../terminal/columns.ts";
import { megabytes, type Show, withProgress } from "../terminal/progress.ts";

async function* reading(file: string, size: number, show: Show) {
  const stream = createReadStream(file);
  for await (const bytes of stream) {
    show(`${megabytes(stream.bytesRead)} of ${megabytes(size)}`);
    yield bytes;
  }
}

export const restore = new Command("restore")
  .description("load a backup into an empty database, whole or not at all")
  .argument("<file>", "a file that `overrule backup` wrote")
  .shared("json")
  .examples("overrule restore overrule.backup")
  .action(async (file: string, { json }: { json?: boolean }) => {
    const found = statSync(file, { throwIfNoEntry: false });
    if (!found || found.isDirectory()) throw new Error(`There is no file ${file}.`);
    const { rows, takenAt } = await withProgress("Restoring", (show) =>
      atDatabase((backups) => backups.restore(Readable.from(reading(file, found.size, show), { objectMode: false }))),
    );
    if (json) await printJson({ rows, takenAt });
    tell(`Restored ${counted(rows, "row")}, as they were at ${formatTime(takenAt)}.`);
  });
