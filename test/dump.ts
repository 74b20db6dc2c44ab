import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { sql } from "drizzle-orm";

/** Every row of both schemas as text: by pg_dump on Postgres, and table by table on PGlite. */
export async function dumpOf({ db }, { url }) {
  if (url) return (await promisify(execFile)("pg_dump", [url], { maxBuffer: 2 ** 28 })).stdout;
  const tables = await db.execute(
    sql`select format('%I.%I', schemaname, tablename) as name from pg_tables where schemaname like 'overrule%'`,
  );
  const lines = [];
  for (const { name } of tables.rows)
    lines.push(...(await db.execute(`select whole::text from ${name} as whole`)).rows.map(({ whole }) => whole));
  return lines.join("\n");
}

/** Those of `words` that are in any file of a folder. */
export function wordsInFiles(folder, words) {
  const found = new Set();
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const bytes = readFileSync(join(entry.parentPath, entry.name));
    for (const word of words) if (bytes.includes(word)) found.add(word);
  }
  return words.filter((word) => found.has(word));
}
