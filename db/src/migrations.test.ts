import { generateDrizzleJson, generateMigration } from "drizzle-kit/api";
import { expect, it } from "vitest";
import journal from "../migrations/meta/_journal.json";
import { migrations } from "./migrations.ts";
import * as schema from "./schema.ts";

it("ships every generated migration, in order", () => {
  expect(migrations.map(({ name }) => name)).toEqual(journal.entries.map(({ tag }) => tag));
});

it("has a migration for every change to the schema", async () => {
  const last = await import(`../migrations/meta/${journal.entries.at(-1).tag.slice(0, 4)}_snapshot.json`);
  expect(
    await generateMigration(last.default, generateDrizzleJson(schema, undefined, undefined, "snake_case")),
  ).toEqual([]);
});
