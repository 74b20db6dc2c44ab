import { existsSync } from "node:fs";
import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { OverruleError } from "@overrule/core";

/** Raise the version with the layout of the folder, or with the major version of the Postgres within PGlite. */
const FORMAT = { format: "overrule-folder", version: 1 };

/**
 * Marks a new folder with its format, and refuses one of another before PGlite touches it. The shape of the tables is
 * told by their migrations, as in any database. Call it holding the folder's lock.
 */
export async function requireKnownFormat(folder: string) {
  const file = join(folder, "format.json");
  if (!existsSync(file)) {
    await writeFile(`${file}.new`, `${JSON.stringify(FORMAT)}\n`, { flush: true });
    return rename(`${file}.new`, file);
  }
  const found = await readFile(file, "utf8")
    .then(JSON.parse)
    .catch(() => undefined);
  if (found?.format === FORMAT.format && found.version === FORMAT.version) return;
  if (found?.format === FORMAT.format && found.version > FORMAT.version) {
    const message = `A newer Overrule has written to ${folder} (format ${found.version}). Upgrade Overrule. Nothing was changed.`;
    throw new OverruleError(503, "newer_folder", message);
  }
  const message = `${file} is not Overrule's, or is damaged. Set OVERRULE_DATA_DIR to another folder, or put the file back.`;
  throw new OverruleError(503, "no_database", message);
}
