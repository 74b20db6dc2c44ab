import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { PGlite } from "@electric-sql/pglite";
import { logFailure } from "../log.ts";
import type { Store } from "./store.ts";

const WAL_BYTES_PER_VACUUM = 16 * 2 ** 20;
/**
 * Up to this size, vacuuming a table in this thread is faster than handing the database to another
 * thread.
 */
const MAX_IN_THREAD_BYTES = 256 * 2 ** 20;
const CHECK_INTERVAL_MS = 10_000;

// A statement for each table, and for each of the traces' many columns, so that requests are answered in between.
const TABLES = "pg_class where relkind = 'r' and relpersistence <> 't'";
const VACUUMS = `select format('vacuum %s', oid::regclass) from ${TABLES}`;
const ANALYSES = `
  select format('analyze %s', oid::regclass) from ${TABLES} and oid <> 'overrule.traces'::regclass
  union all select format('analyze overrule.traces (%I)', attname) from pg_attribute
  where attrelid = 'overrule.traces'::regclass and attnum > 0 and not attisdropped`;

/**
 * The embedded database has no autovacuum or checkpointer. This vacuums and checkpoints after every
 * `WAL_BYTES_PER_VACUUM` written, counted across restarts. Returns a function that stops it.
 */
export function startAutovacuum(client: Pick<PGlite, "query">, folder: string, { disk, maintain }: Store) {
  const file = join(folder, "vacuumed.json");
  const column = async (query: string) => (await client.query<[string]>(query, [], { rowMode: "array" })).rows.flat();
  const measure = async (what: string) => Number((await column(`select ${what}`))[0]);
  const written = () => measure("pg_current_wal_insert_lsn() - '0/0'");

  async function vacuumIfDue() {
    if (await disk.isFull()) return;
    const last = await readFile(file, "utf8")
      .then(JSON.parse)
      .catch(() => ({ written: 0, analyzed: 0 }));
    if ((await written()) - last.written < WAL_BYTES_PER_VACUUM) return;
    // A vacuum hides a table's growth from `analyzeIfGrown`.
    const size = await measure("pg_database_size(current_database())");
    const hasDoubled = size > 2 * last.analyzed;
    const vacuums = await column(VACUUMS);
    if (size > MAX_IN_THREAD_BYTES) await maintain([...vacuums, "checkpoint"]);
    else for (const statement of vacuums) await client.query(statement);
    if (hasDoubled) for (const statement of await column(ANALYSES)) await client.query(statement);
    await client.query("checkpoint");
    await writeFile(
      `${file}.new`,
      JSON.stringify({ written: await written(), analyzed: hasDoubled ? size : last.analyzed }),
    );
    await rename(`${file}.new`, file);
  }

  let checking = Promise.resolve();
  const check = () => {
    checking = checking.then(vacuumIfDue).catch((error) => logFailure("The embedded database was not vacuumed", error));
    return checking;
  };
  const timer = setInterval(check, CHECK_INTERVAL_MS).unref();
  return () => {
    clearInterval(timer);
    return check();
  };
}
