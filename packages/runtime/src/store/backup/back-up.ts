import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { EVERY_TENANT } from "@overrule/core";
import { sql } from "drizzle-orm";
import { DISTILL } from "../../jobs/distill.ts";
import { job, jobsOf } from "../../jobs/table.ts";
import { applied } from "../migrate.ts";
import type { Database, Store } from "../store.ts";
import { inSchema, rowsOf, tablesOf } from "./catalog.ts";
import { FORMAT, VERSION } from "./format.ts";

const BATCH_ROWS = 250;

const line = (value: object) => `${JSON.stringify(value)}\n`;

async function* contents(tx: Database) {
  // Whatever the server's settings, values are written in forms that any server reads back exactly.
  for (const setting of ["datestyle = 'ISO'", "intervalstyle = 'iso_8601'", "extra_float_digits = 3"])
    await tx.execute(sql.raw(`set local ${setting}`));
  yield line({
    format: FORMAT,
    version: VERSION,
    takenAt: new Date().toISOString(),
    migrations: (await tx.select().from(applied).orderBy(applied.name)).map(({ name }) => name),
    waiting: (await tx.selectDistinct({ data: job.data }).from(job).where(jobsOf(DISTILL, EVERY_TENANT))).map(
      ({ data }) => data,
    ),
  });

  let rows = 0;
  for (const { name, columns } of await tablesOf(tx)) {
    yield line({ table: name, columns: columns.map((column) => column.name) });
    const values = sql.join(
      columns.map((column) => sql`${sql.identifier(column.name)}::text`),
      sql`, `,
    );
    await tx.execute(
      sql`declare backup no scroll cursor for select to_json(array[${values}])::text as line from ${inSchema(name)}`,
    );
    for (;;) {
      const page = await rowsOf<{ line: string }>(tx, sql.raw(`fetch ${BATCH_ROWS} from backup`));
      if (page.length === 0) break;
      rows += page.length;
      yield page.map((row) => `${row.line}\n`).join("");
    }
    await tx.execute(sql`close backup`);
  }

  // Saves each sequence's own value, not its column's maximum: a distiller's cursor may be beyond
  // rows that were erased.
  const sequences = await rowsOf<{ name: string; value: string }>(
    tx,
    sql`select sequencename as name, last_value::text as value from pg_sequences where schemaname = 'overrule' and last_value is not null`,
  );
  yield line({ rows, sequences: Object.fromEntries(sequences.map(({ name, value }) => [name, value])) });
}

/** Writes one snapshot of every tenant to `out`, and ends it. */
export async function backUp({ snapshot }: Store, out: Writable) {
  await snapshot((tx) => pipeline(contents(tx), createGzip(), out));
}
