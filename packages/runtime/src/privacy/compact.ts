import { tenants } from "@overrule/db";
import { and, eq, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { logFailure } from "../log.ts";

/** Above this, rewriting keeps other requests waiting for too long to do it by day. */
const SMALL_BYTES = 32 * 2 ** 20;

const holds = async ({ db }: Context, condition: ReturnType<typeof sql>) =>
  (await db.$count(sql`(select) as one`, condition)) > 0;

/**
 * Rewrites the embedded database without its dead rows, the planner's samples and its write-ahead log: nothing else
 * ever does. A Postgres server is left to its own vacuum and its operator. Not for a transaction.
 */
export async function compact(context: Context) {
  const { db } = context;
  if (!(await holds(context, sql`version() ~* 'emscripten|wasm'`))) return;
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
  // Last, so that a process that is killed on the way does it again. An erasure meanwhile has written the row.
  for (const { id, writer } of waiting)
    await db
      .update(tenants)
      .set({ needsCompacting: false })
      .where(and(eq(tenants.id, id), eq(lastWriter, writer)));
}

/** A larger database waits for the retention schedule, and so does one on which this fails. */
export async function compactIfSmall(context: Context) {
  if (await holds(context, sql`pg_total_relation_size('overrule.traces') < ${SMALL_BYTES}`))
    await compact(context).catch((error) => logFailure("Compacting after an erasure failed", error));
}
