import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { migrations } from "@overrule/db";
import { sql } from "drizzle-orm";
import { expect, it, onTestFinished } from "vitest";
import { dependencies } from "../../../../package.json";
import { newFolder, useDatabase } from "../../../../test/databases.ts";
import { rowsOf } from "./backup/catalog.ts";
import { openStore } from "./open.ts";

const newDatabase = useDatabase();

it.each([
  ["newer_folder", '{"format":"overrule-folder","version":2}'],
  ["no_database", "{"],
])("refuses a folder of another format as %s, and touches none of its files", async (code, text) => {
  const { folder } = newFolder();
  const file = join(folder, "format.json");
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual({ format: "overrule-folder", version: 1 });
  writeFileSync(file, text);
  const files = () =>
    readdirSync(folder, { recursive: true }).map((name) => [name, statSync(join(folder, name)).mtimeMs]);
  const before = files();
  await expect(openStore({ folder })).rejects.toMatchObject({ code });
  expect(files()).toEqual(before);
});

it("refuses a database that a newer release has migrated, and leaves it for that release", async () => {
  const location = await newDatabase();
  const later = { name: "9999_later", statements: ["create table overrule.later as select 'kept' as word"] };
  const forget = () => void migrations.splice(0, Infinity, ...migrations.filter((one) => one !== later));
  onTestFinished(forget);
  migrations.push(later);
  await (await openStore(location)).close();

  forget();
  await expect(openStore(location)).rejects.toMatchObject({
    code: "newer_database",
    message: expect.stringContaining("9999_later"),
  });

  migrations.push(later);
  const { db, queue, close } = await openStore(location);
  onTestFinished(close);
  expect([...(await rowsOf(db, sql`select word from overrule.later`))]).toEqual([{ word: "kept" }]);
  // pg-boss opens a newer schema of its own without a word. With this number, append a migration, even an empty one.
  expect(await queue.schemaVersion()).toBe(48);
});

it.each(["@electric-sql/pglite", "pg-boss"])("gives users the very %s whose stored format was tested", (name) => {
  expect(dependencies[name]).toMatch(/^\d+\.\d+\.\d+$/);
});
