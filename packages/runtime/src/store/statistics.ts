import { sql } from "drizzle-orm";
import type { Database } from "./store.ts";

const FEWEST_PAGES = 20;

/**
 * Gathers the planner's statistics on traces whenever the table has doubled. The embedded database never does that by
 * itself, and without them each row of evidence is checked by reading every trace of its kind.
 */
export async function keepStatistics(db: Database) {
  const hasDoubled = sql`oid = 'overrule.traces'::regclass and pg_relation_size(oid) / 8192 > 2 * relpages + ${FEWEST_PAGES}`;
  if ((await db.$count(sql`pg_class`, hasDoubled)) > 0) await db.execute(sql`analyze overrule.traces`);
}
