import { readFileSync, statSync, writeFileSync } from "node:fs";
import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { migrations } from "@overrule/db";
import { createService } from "@overrule/distiller";
import { sql } from "drizzle-orm";
import { expect, it, onTestFinished } from "vitest";
import { envOf, runCli } from "../../../../../test/cli.ts";
import { newFolder, onBothDatabases, scratchPath } from "../../../../../test/databases.ts";
import { decided, FACTS, LONG_TRIPS, times } from "../../../../../test/expense.ts";
import { serve } from "../../../../../test/faults/processes.ts";
import { useRuntime } from "../../../../../test/runtime.ts";
import { createRuntime } from "../../runtime.ts";
import { openStore } from "../open.ts";
import { backUp } from "./back-up.ts";
import { rowsOf } from "./catalog.ts";
import { restore } from "./restore.ts";

const source = useRuntime(newFolder);

async function opened(location) {
  const store = await openStore(location);
  onTestFinished(store.close);
  return store;
}

async function backupOf(store) {
  const out = new PassThrough();
  return (await Promise.all([buffer(out), backUp(store, out)]))[0];
}

/** Every row, read without the backup's own code. */
async function everything({ db }) {
  const all = {};
  await db.transaction(async (tx) => {
    await tx.execute(sql`set local timezone = 'UTC'`);
    for (const { tablename } of await rowsOf(tx, sql`select tablename from pg_tables where schemaname = 'overrule'`))
      all[tablename] = (await rowsOf(tx, sql.raw(`select t::text from overrule."${tablename}" t`)))
        .map(({ t }) => t)
        .sort();
  });
  return all;
}

const rewritten = (file, change) => gzipSync(change(gunzipSync(file).toString()));

/** A table that the backup's code has never heard of, with the kinds of column that are easy to get wrong. */
const UNHEARD_OF = sql`create table if not exists overrule.a_later_table (
  id int generated always as identity, tenant text references overrule.tenants, words text[], bytes bytea, value jsonb,
  share float8, size int generated always as (length(bytes)) stored)`;

// First, while the source holds little for the server's distiller to do.
it("is loaded and taken by the CLI while a server holds the folder", async () => {
  await source.send(times(3, () => decided("refuse")));
  const [given, cut, taken] = times(3, () => scratchPath(".backup"));
  writeFileSync(given, await backupOf(source.store));
  writeFileSync(cut, readFileSync(given).subarray(0, -20));
  const env = envOf(newFolder());
  await serve(env);

  expect(await runCli(env, "restore", cut)).toMatchObject({ code: 1, stderr: expect.stringContaining("cut short") });
  expect(await runCli(env, "restore", given)).toMatchObject({ code: 0 });
  expect(await runCli(env, "backup", taken)).toMatchObject({ code: 0, stderr: expect.stringContaining("Backed up") });
  expect(statSync(taken).mode & 0o777).toBe(0o600);
  // A table's rows come in no set order.
  const tracesIn = (file) =>
    gunzipSync(readFileSync(file))
      .toString()
      .match(/\{"table":"traces".*(\n\[.*)+/)[0]
      .split("\n")
      .sort();
  expect(tracesIn(given)).toHaveLength(4);
  expect(tracesIn(taken)).toEqual(tracesIn(given));
}, 120_000);

onBothDatabases("a backup", (newDatabase) => {
  it("moves every row there and back, with the waiting work, and refuses what it cannot load whole", async () => {
    const reason = 'five nights\u2028away, "so" \\N\n\t€😀';
    await source.send(
      times(30, () => decided("refuse", { nights: 1 })),
      decided("pay", {}, { actor: "ada", reason }),
    );
    await source.approve(await source.propose(LONG_TRIPS));
    await source.send(decided("query", { nights: 2, grade: "junior" }, { reason: "a junior grade" }));
    const location = await newDatabase();
    const target = await opened(location);
    for (const { db } of [source.store, target]) await db.execute(UNHEARD_OF);
    onTestFinished(() => source.store.db.execute(sql`drop table overrule.a_later_table`).then());
    await source.store.db.execute(sql`insert into overrule.a_later_table (tenant, words, bytes, value, share)
      values (${source.tenant}, '{"a,b",NULL}', '\\x00ff', 'null', 0.1::float8 + 0.2::float8), (null, null, null, null, null)`);
    // More rows than a backup reads at once, of the cheapest sort.
    await source.store.db.execute(sql`insert into overrule.a_later_table (share) select generate_series(1, 1000)`);
    const file = await backupOf(source.store);

    const empty = await everything(target);
    const flipped = Buffer.from(file);
    flipped[file.length - 6] ^= 1;
    for (const [code, bad] of [
      ["not_a_backup", Buffer.from("amount,decided\n")],
      ["not_a_backup", Buffer.alloc(0)],
      ["not_a_backup", gzipSync('{"traces":[]}\n')],
      ["damaged_backup", file.subarray(0, file.length / 2)],
      ["damaged_backup", flipped],
      ["damaged_backup", rewritten(file, (text) => text.replace(/.*\n$/, ""))],
      ["damaged_backup", rewritten(file, (text) => text.replace(/\n\[.*/, ""))],
      ["damaged_backup", rewritten(file, (text) => text.replace('+00"', '+zz"'))],
      ["newer_backup", rewritten(file, (text) => text.replace('"version":1', '"version":2'))],
      ["newer_backup", rewritten(file, (text) => text.replace('"],"waiting"', '","9999_later"],"waiting"'))],
    ])
      await expect(restore(target, Readable.from(bad))).rejects.toMatchObject({ code });
    expect(await everything(target)).toEqual(empty);

    await restore(target, Readable.from(file));
    const expected = await everything(source.store);
    expect(await everything(target)).toEqual(expected);
    await expect(restore(target, Readable.from(file))).rejects.toMatchObject({ code: "has_data" });

    if (location.url) {
      const back = await opened(newFolder());
      await back.db.execute(UNHEARD_OF);
      await restore(back, Readable.from(await backupOf(target)));
      expect(await everything(back)).toEqual(expected);
    }

    const caller = { tenant: source.tenant, roles: ["admin"], server: true };
    const client = createRuntime({ store: async () => target }).clientOf(caller);
    expect((await client("POST /v1/recall", { kind: "expense", facts: FACTS })).decision).toBe("pay");
    await createService(client).once();
    expect((await client("GET /v1/lessons", { status: "proposed" })).lessons).toMatchObject([
      { action: { decision: "query" } },
    ]);
    await client("POST /v1/traces", { traces: [decided("pay", {}, { id: "newest" })] });
    expect((await client("GET /v1/traces", { order: "newest", limit: 1 })).traces).toMatchObject([{ id: "newest" }]);
    expect((await everything(target)).day_tallies).not.toEqual(expected.day_tallies);
  }, 120_000);

  it("of an older release is migrated as it is loaded", async () => {
    await source.send(decided("pay"));
    const file = await backupOf(source.store);
    const target = await opened(await newDatabase());
    migrations.push({ name: "9999_later", statements: ["alter table overrule.traces rename reason to why"] });
    onTestFinished(() => migrations.pop());
    await target.db.execute(sql`alter table overrule.traces rename reason to why`);
    await target.db.execute(sql`insert into overrule.migrations values ('9999_later')`);

    await restore(target, Readable.from(file));
    expect((await everything(target)).traces).toEqual((await everything(source.store)).traces);
    await target.db.execute(sql`select why from overrule.traces`);
  });
});
