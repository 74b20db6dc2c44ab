import { OverruleError } from "@overrule/core";
import { migrations, overrule } from "@overrule/db";
import { sql } from "drizzle-orm";
import { text } from "drizzle-orm/pg-core";
import { DATA_MIGRATIONS } from "./data-migrations.ts";
import { createMissingSchemas } from "./schemas.ts";
import { type Database, lock } from "./store.ts";

export const applied = overrule.table("migrations", { name: text().primaryKey() });

/** Applies what is missing in one transaction, under a lock, so that instances may start together. */
export async function migrate(db: Database, wanted = migrations) {
  await db.transaction(async (tx) => {
    await lock(tx, "migrate");
    await createMissingSchemas(tx);
    await tx.execute(sql`create table if not exists ${applied} (name text primary key)`);
    const done = new Set((await tx.select().from(applied)).map(({ name }) => name));
    const unknown = [...done].find((name) => !migrations.some((migration) => migration.name === name));
    if (unknown)
      throw new OverruleError(
        503,
        "newer_database",
        `A newer Overrule has written to this database (migration ${unknown}). Upgrade Overrule. Nothing was changed.`,
      );
    for (const { name, statements } of wanted) {
      if (done.has(name)) continue;
      for (const statement of statements) await tx.execute(sql.raw(statement));
      await DATA_MIGRATIONS[name]?.(tx);
      await tx.insert(applied).values({ name });
    }
  });
}
