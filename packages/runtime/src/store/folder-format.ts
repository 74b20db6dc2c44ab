import { existsSync } from "node:fs";
import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { OverruleError } from "@overrule/core";

/** Increment the version when the folder's layout or PGlite's major Postgres version changes. */
const FORMAT = { format: "overrule-folder", version: 1 };

/**
 * Writes the format marker into a new folder, and rejects an unknown format before PGlite opens it.
 * Migrations track the schema separately. Call it under the folder's lock.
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
