import type { ParsedInput } from "@overrule/client";
import { removals, traces } from "@overrule/db";
import { and, eq, gt, lte, type SQL, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { fitPage } from "../http/page-size.ts";
import { kindVersions } from "../kinds/kinds.ts";
import { quotableTraces } from "../privacy/quote.ts";
import { viewTraces } from "./view.ts";

/**
 * A larger page blocks recall on the embedded database. It also survives V8's young-generation GC,
 * so a million traces would leave hundreds of megabytes of garbage.
 */
export const PAGE = 500;

/**
 * The next page of a kind's change feed. The upper bound is fixed first, because traces and
 * removals are read separately. A kind's `seq` commits in order, so nothing can appear below that
 * bound later.
 */
export async function changesAfter<Row extends { seq: number }>(
  { db, tenant }: Context,
  kind: string,
  cursor: number,
  limit: number,
  read: (where: SQL | undefined) => Promise<Row[]>,
) {
  const ofKind = (table: typeof traces | typeof removals) => and(eq(table.tenant, tenant), eq(table.kind, kind));
  const between = (table: typeof traces | typeof removals, end: number) =>
    and(ofKind(table), gt(table.seq, cursor), lte(table.seq, end));
  const last = (table: typeof traces | typeof removals) => sql`(select max(seq) from ${table} where ${ofKind(table)})`;
  const [{ stored = 0, removed = 0 } = {}] = await db
    .select({
      stored: sql`coalesce(${last(traces)}, 0)`.mapWith(Number),
      removed: sql`coalesce(${last(removals)}, 0)`.mapWith(Number),
    })
    .from(sql`(select) as one`);

  const rows = stored > cursor ? await read(between(traces, Math.max(stored, removed))) : [];
  const full = rows[limit - 1];
  const end = full?.seq ?? Math.max(stored, removed, cursor);
  // A reader at cursor 0 holds no traces, so it needs no removals.
  const batches = cursor > 0 && removed > cursor ? await db.select().from(removals).where(between(removals, end)) : [];
  return { removed: batches.flatMap(({ marks }) => marks), rows, cursor: end, more: full !== undefined };
}

export async function viewChanges(context: Context, { kind, cursor }: ParsedInput<"GET /v1/traces/changes">) {
  const { rows, ...page } = await changesAfter(context, kind, cursor, PAGE, (where) =>
    context.db.select().from(traces).where(where).orderBy(traces.seq).limit(PAGE),
  );
  if (rows.length === 0) return { ...page, traces: [] };
  const sent = fitPage(await quotableTraces(await viewTraces(context, rows), await kindVersions(context)));
  const last = sent.length < rows.length && rows[sent.length - 1];
  if (!last) return { ...page, traces: sent };
  // Only the removals up to the shorter page's end belong to it.
  const { removed } = await changesAfter(context, kind, cursor, 1, async () => [last]);
  return { removed, traces: sent, cursor: last.seq, more: true };
}
