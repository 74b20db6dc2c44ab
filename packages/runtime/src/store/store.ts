import { sql } from "drizzle-orm";
import type { PgDatabase, PgQueryResultHKT } from "drizzle-orm/pg-core";
import type { PgBoss } from "pg-boss";

/** Either driver, or a transaction of either. */
export type Database = PgDatabase<PgQueryResultHKT>;

/** An open, migrated database with its queue. */
export interface Store {
  db: Database;
  queue: PgBoss;
  /** Counts this process's own changes to keys and to what recall reads, so that all of its runtimes see them at once. */
  changes: { count: number };
  /** Whether the server has stopped answering, without closing its connections. The embedded database never does. */
  isSilent?(): Promise<boolean>;
  close(): Promise<void>;
}

/** Holds a named lock until the transaction ends, across every instance on the database. */
export async function lock(tx: Database, ...name: string[]) {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${JSON.stringify(["overrule", ...name])}, 0))`);
}
