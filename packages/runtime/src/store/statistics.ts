import { sql } from "drizzle-orm";
import type { Database } from "./store.ts";

type Maintained = { db: Database };

const MIN_PAGES = 20;
/**
 * Only the columns used for lookups. Analyzing the JSON and full-text columns would take most of
 * the time.
 */
const COLUMNS =
  "tenant, kind, id, seq, case_id, actor, subject, correction, one_off, not_evidence, decided_at, received_at";

/**
 * Gathers the planner's statistics on traces whenever the table has doubled. The embedded database never does that by
 * itself, and without them each row of evidence is checked by reading every trace of its kind.
 */
export async function analyzeIfGrown({ db }: Maintained) {
  const hasDoubled = sql`oid = 'overrule.traces'::regclass and pg_relation_size(oid) / 8192 > 2 * relpages + ${MIN_PAGES}`;
  if ((await db.$count(sql`pg_class`, hasDoubled)) > 0)
    await db.execute(sql.raw(`analyze overrule.traces (${COLUMNS})`));
}

const [MIN_INTERVAL, MAX_INTERVAL] = [100, 1000];
const progress = new WeakMap<Database, { stored: number; nextCheck: number }>();

/**
 * Call it before storing `count` traces. It checks on a process's first batch, and then at intervals that grow to 1,000
 * traces. A new table must be analyzed early: until then, the lookup of each id in a batch reads all of its kind.
 */
export async function analyzeBeforeIngest(store: Maintained, count: number) {
  const { stored, nextCheck } = progress.get(store.db) ?? { stored: 0, nextCheck: 0 };
  const isDue = stored >= nextCheck;
  const interval = Math.min(Math.max(stored, MIN_INTERVAL), MAX_INTERVAL);
  progress.set(store.db, { stored: stored + count, nextCheck: isDue ? stored + interval : nextCheck });
  if (isDue) await analyzeIfGrown(store);
}
