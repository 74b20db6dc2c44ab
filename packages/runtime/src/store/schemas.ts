import { OverruleError } from "@overrule/core";
import { sql } from "drizzle-orm";
import { QUEUE_SCHEMA } from "../jobs/table.ts";
import type { Database } from "./store.ts";

const SCHEMAS = ["overrule", QUEUE_SCHEMA];

/**
 * Creates the schemas that are missing. `create schema if not exists` would not do: it needs the right to create
 * schemas even where the schema exists, and a role that merely owns ours lacks that.
 */
export async function createMissingSchemas(tx: Database) {
  for (const name of SCHEMAS) {
    const [found] = await tx
      .select({
        exists: sql<boolean>`to_regnamespace(${name}) is not null`,
        mayCreate: sql<boolean>`has_database_privilege(current_database(), 'create')`,
        role: sql<string>`quote_ident(current_user)`,
      })
      .from(sql`(select) as one`);
    if (!found || found.exists) continue;
    if (!found.mayCreate) {
      const statements = SCHEMAS.map((schema) => `create schema if not exists ${schema} authorization ${found.role};`);
      const message = `The role ${found.role} may not create the schema ${name}. Have an administrator run: ${statements.join(" ")}`;
      throw new OverruleError(503, "no_database", message);
    }
    await tx.execute(sql`create schema ${sql.identifier(name)}`);
  }
}

/** Drops all that is in the schema `overrule`. The schema stays, since its owner may be unable to create it again. */
export async function emptySchema(tx: Database) {
  await tx.execute(sql`do $$ declare object record; begin
    for object in
      select found.type, found.identity from pg_depend, pg_identify_object(classid, objid, 0) as found
      where refclassid = 'pg_namespace'::regclass and refobjid = 'overrule'::regnamespace and deptype = 'n'
    loop
      execute format('drop %s if exists %s cascade', object.type, object.identity);
    end loop;
  end $$`);
}
