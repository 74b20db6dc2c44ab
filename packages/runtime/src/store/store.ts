import { sql } from "drizzle-orm";
import type { PgDatabase, PgQueryResultHKT } from "drizzle-orm/pg-core";
import type { PgBoss } from "pg-boss";
import type { Disk } from "./disk.ts";

/** Either driver, or a transaction of either. */
export type Database = PgDatabase<PgQueryResultHKT>;

/** An open, migrated database with its queue. */
export interface Store {
  db: Database;
  /** For the reads that a recall or a check waits on. On the embedded database they go before other work. */
  forRecall: Database;
  /** Runs `read` in a read-only transaction that sees one moment of the database. */
  snapshot<Result>(read: (tx: Database) => Promise<Result>): Promise<Result>;
  /**
   * Runs statements that cannot be split, such as a vacuum. A large embedded database does them in another thread, so
   * that recall goes on from its cache. Not for use within a transaction.
   */
  maintain(statements: string[]): Promise<void>;
  /** Called before `maintain` closes the embedded database, so that caches can be refreshed first. */
  beforePause?: Set<WeakRef<() => Promise<void>>>;
  disk: Disk;
  queue: PgBoss;
  changes: {
    /**
     * Counts this process's changes to keys and recall data, so that every runtime in it can
     * invalidate its caches at once.
     */
    count: number;
    /** True if no other process can write, so caches stay valid until `count` changes. */
    isSoleWriter?: boolean;
  };
  /** Whether the server has stopped answering, without closing its connections. The embedded database never does. */
  isUnresponsive?(): Promise<boolean>;
  close(): Promise<void>;
}

/** Holds a named lock until the transaction ends, across every instance on the database. */
export async function lock(tx: Database, ...name: string[]) {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${JSON.stringify(["overrule", ...name])}, 0))`);
}
