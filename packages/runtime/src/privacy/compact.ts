import { tenants } from "@overrule/db";
import { and, eq, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { logFailure } from "../log.ts";

/**
 * A larger database is not compacted on demand, because the rewrite would block requests for too
 * long.
 */
const SMALL_BYTES = 32 * 2 ** 20;

const isTrue = async ({ db }: Context, condition: ReturnType<typeof sql>) =>
  (await db.$count(sql`(select) as one`, condition)) > 0;

/**
 * Rewrites the embedded database to purge erased data from dead rows, planner statistics and the
 * write-ahead log. Does nothing on a Postgres server, which has its own vacuum. Not for use within
 * a transaction.
 */
export async function compact(context: Context) {
  const { db } = context;
  if (!(await isTrue(context, sql`version() ~* 'emscripten|wasm'`))) return;
  const lastWriter = sql<string>`xmin::text`;
  const waiting = await db
    .select({ id: tenants.id, writer: lastWriter })
    .from(tenants)
    .where(eq(tenants.needsCompacting, true));
  const tables = await db
    .select({ name: sql<string>`format('%I.%I', schemaname, tablename)` })
    .from(sql`pg_tables`)
    .where(sql`schemaname in ('overrule', 'overrule_queue')`);
  await context.maintain([
    "delete from pg_statistic",
    ...tables.map(({ name }) => `vacuum (full, analyze) ${name}`),
    "vacuum full pg_statistic",
    "select pg_switch_wal()",
    "checkpoint",
  ]);
  // Cleared last, so that an interrupted compaction runs again. A concurrent erasure changes
  // `xmin`, which keeps the flag set.
  for (const { id, writer } of waiting)
    await db
      .update(tenants)
      .set({ needsCompacting: false })
      .where(and(eq(tenants.id, id), eq(lastWriter, writer)));
}

/** A large database, or one on which this fails, is compacted by the retention schedule instead. */
export async function compactIfSmall(context: Context) {
  if (await isTrue(context, sql`pg_total_relation_size('overrule.traces') < ${SMALL_BYTES}`))
    await compact(context).catch((error) => logFailure("Compacting after an erasure failed", error));
}
