import { sql } from "drizzle-orm";
import type { Database } from "./store.ts";

type Maintained = { db: Database };

const FEWEST_PAGES = 20;
/** Those by which traces are looked up. The JSON and the words of reasons would take most of the time. */
const COLUMNS =
  "tenant, kind, id, seq, case_id, actor, subject, correction, one_off, not_evidence, decided_at, received_at";

/**
 * Gathers the planner's statistics on traces whenever the table has doubled. The embedded database never does that by
 * itself, and without them each row of evidence is checked by reading every trace of its kind.
 */
export async function keepStatistics({ db }: Maintained) {
  const hasDoubled = sql`oid = 'overrule.traces'::regclass and pg_relation_size(oid) / 8192 > 2 * relpages + ${FEWEST_PAGES}`;
  if ((await db.$count(sql`pg_class`, hasDoubled)) > 0)
    await db.execute(sql.raw(`analyze overrule.traces (${COLUMNS})`));
}

const CHECKED_EVERY = 1000;
const unchecked = new WeakMap<Database, number>();

/** Before storing `count` traces. It looks on a process's first batch, and then once in a thousand traces. */
export async function keepStatisticsFor(store: Maintained, count: number) {
  const { db } = store;
  const since = (unchecked.get(db) ?? CHECKED_EVERY) + count;
  unchecked.set(db, since < CHECKED_EVERY ? since : 0);
  if (since >= CHECKED_EVERY) await keepStatistics(store);
}
