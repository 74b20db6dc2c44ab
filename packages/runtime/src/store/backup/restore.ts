import type { Readable } from "node:stream";
import { OverruleError } from "@overrule/core";
import { migrations } from "@overrule/db";
import { sql } from "drizzle-orm";
import { type Jobs, openJobs } from "../../jobs/queue.ts";
import { diskFull, isDiskFull } from "../disk.ts";
import { migrate } from "../migrate.ts";
import { emptySchema } from "../schemas.ts";
import { type Database, lock, type Store } from "../store.ts";
import { inSchema, type Table, tablesOf } from "./catalog.ts";
import {
  damaged,
  endingSchema,
  FORMAT,
  headerSchema,
  headingSchema,
  linesOf,
  notABackup,
  refused,
  VERSION,
} from "./format.ts";

const BATCH_CHARACTERS = 2 ** 20;
/** A server fills these merely by running, so they do not count as data. */
const BOOKKEEPING = ["schedules", "sightings"];

function parsed(line: string | undefined) {
  try {
    return JSON.parse(line ?? "");
  } catch {
    return undefined;
  }
}

function headerIn(line: string | undefined) {
  const given = parsed(line);
  if (given?.format !== FORMAT) throw notABackup();
  const newer = () => refused("newer_backup", "A newer Overrule made this backup. Upgrade Overrule.");
  if (given.version > VERSION) throw newer();
  const header = headerSchema.safeParse(given).data;
  if (!header) throw damaged();
  if (header.migrations.some((name, index) => name !== migrations[index]?.name)) throw newer();
  return header;
}

/** Also keeps other writers out until the restore is over. */
async function requireEmpty(tx: Database) {
  for (const { name } of await tablesOf(tx)) {
    await tx.execute(sql`lock table ${inSchema(name)} in exclusive mode`);
    if (BOOKKEEPING.includes(name)) await tx.execute(sql`delete from ${inSchema(name)}`);
    if ((await tx.$count(sql`(select from ${inSchema(name)} limit 1) first`)) === 0) continue;
    throw new OverruleError(
      409,
      "has_data",
      `This database already has data (in "${name}"). Restore into a new one: another OVERRULE_DATA_DIR or DATABASE_URL. Nothing was changed.`,
    );
  }
}

/** Makes the function that inserts lines under a heading. */
function inserter(tx: Database, tables: Table[], heading: unknown) {
  const { table, columns = [] } = headingSchema.safeParse(heading).data ?? {};
  const known = tables.find(({ name }) => name === table);
  if (!known) throw damaged();
  const values = columns.map((name, index) => {
    const type = known.columns.find((column) => column.name === name)?.type;
    if (!type) throw damaged();
    return sql.raw(`(line ->> ${index})::${type}`);
  });
  const names = sql.join(
    columns.map((name) => sql.identifier(name)),
    sql`, `,
  );
  return (lines: string[]) =>
    tx.execute(sql`insert into ${inSchema(known.name)} (${names}) overriding system value
      select ${sql.join(values, sql`, `)} from jsonb_array_elements(${`[${lines.join()}]`}::text::jsonb) line`);
}

/** What a trigger derives from a row, such as a tally, is in the backup already. */
async function switchTriggers(tx: Database, tables: Table[], to: "enable" | "disable") {
  for (const { name, triggers } of tables) {
    for (const trigger of triggers)
      await tx.execute(sql`alter table ${inSchema(name)} ${sql.raw(to)} trigger ${sql.identifier(trigger)}`);
  }
}

/** Inserts every row, and returns the file's ending once the whole file is verified. */
async function load(tx: Database, lines: AsyncIterable<string>) {
  const tables = await tablesOf(tx);
  await switchTriggers(tx, tables, "disable");
  let insert: ReturnType<typeof inserter> | undefined;
  let ending: ReturnType<typeof endingSchema.parse> | undefined;
  let batch: string[] = [];
  let characters = 0;
  let rows = 0;
  for await (const line of lines) {
    const isRow = line.startsWith("[");
    if (ending || (isRow && !insert)) throw damaged();
    if (isRow) {
      batch.push(line);
      characters += line.length;
      rows++;
      if (characters < BATCH_CHARACTERS) continue;
    }
    if (batch.length > 0) await insert?.(batch);
    batch = [];
    characters = 0;
    if (isRow) continue;
    ending = endingSchema.safeParse(parsed(line)).data;
    if (!ending) insert = inserter(tx, tables, parsed(line));
  }
  if (ending?.rows !== rows) throw damaged();
  await switchTriggers(tx, tables, "enable");
  return ending;
}

/** Loads a backup into an empty database, whole or not at all. */
export async function restore({ db, queue, changes }: Store, file: Readable) {
  const lines = linesOf(file);
  try {
    const header = headerIn((await lines.next()).value ?? undefined);
    const jobs = new Map<string, Jobs>();
    for (const { tenant } of header.waiting) jobs.set(tenant, await openJobs(queue, tenant));

    return await db.transaction(async (tx) => {
      await lock(tx, "migrate");
      await requireEmpty(tx);
      // An older release's rows go into that release's tables, and are then migrated as they would have been in place.
      if (header.migrations.length < migrations.length) {
        await emptySchema(tx);
        await migrate(tx, migrations.slice(0, header.migrations.length));
      }
      const { rows, sequences } = await load(tx, lines);
      for (const [name, value] of Object.entries(sequences))
        await tx.execute(sql`select setval(format('overrule.%I', ${name}::text)::regclass, ${value}::text::bigint)`);
      await migrate(tx);
      for (const { tenant, kind } of header.waiting) await jobs.get(tenant)?.enqueue(tx, kind);
      for (const { name } of await tablesOf(tx)) await tx.execute(sql`analyze ${inSchema(name)}`);
      return { rows, takenAt: header.takenAt };
    });
  } catch (error) {
    if (isDiskFull(error)) throw diskFull();
    // A failed query's own message would quote the rows.
    const code = (error as { cause?: { code?: string } }).cause?.code;
    if (!code) throw error;
    if (/^2[23]/.test(code)) throw damaged();
    throw new OverruleError(503, "no_database", `The database failed during the restore (${code}). Run it again.`);
  } finally {
    changes.count++;
    await lines.return();
  }
}
