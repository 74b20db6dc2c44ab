import { traces } from "@overrule/db";
import { and, eq, getTableColumns, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { Context } from "../context.ts";
import type { Database } from "../store/store.ts";

const { seq, ...written } = getTableColumns(traces);
const columns = Object.entries(written);
const NAMES = sql.raw(columns.map(([key]) => `"${toSnakeCase(key)}"`).join());
const RECORD = sql.raw(columns.map(([key, column]) => `"${key}" ${column.getSQLType()}`).join());

/** Through text, which both drivers pass on as it is. */
export const asJson = (value: unknown) => sql`${JSON.stringify(value)}::text::json`;

/** Inserts in order, as one parameter: building and binding one for each value costs more than storing the rows. */
export async function insertTraces(
  db: Database,
  rows: readonly Omit<typeof traces.$inferSelect, "seq" | "decidedAt">[],
) {
  await db.execute(
    sql`insert into ${traces} (${NAMES}) select * from json_to_recordset(${asJson(rows)}) as given (${RECORD})`,
  );
}

/**
 * The kind's traces with these ids. Asked for equal ids, a planner without statistics reads every trace of the kind,
 * and the embedded database never gathers any. "The first key from here on" leaves it only the primary key.
 */
export async function tracesWithIds({ db, tenant }: Context, kind: string, ids: readonly string[]) {
  const next = db
    .select()
    .from(traces)
    .where(sql`(${traces.tenant}, ${traces.kind}, ${traces.id}) >= (${tenant}, ${kind}, wanted.id)`)
    .orderBy(traces.tenant, traces.kind, traces.id)
    .limit(1)
    .as("next");
  const rows = await db
    .select()
    .from(sql`json_array_elements_text(${asJson(ids)}) as wanted (id)`)
    .innerJoinLateral(next, and(eq(next.tenant, tenant), eq(next.kind, kind), eq(next.id, sql`wanted.id`)));
  return rows.map((row) => row.next);
}

/** Which of these ids and cases the kind has a trace for. Mostly none, and then no row needs to be read. */
export async function knownOf(
  { db, tenant }: Context,
  kind: string,
  ids: readonly string[],
  caseIds: readonly string[],
) {
  const known = (column: string, values: readonly string[]) => {
    const key = sql.raw(`tenant, kind, ${column}`);
    return sql<string[] | null>`(select json_agg(value) from json_array_elements_text(${asJson(values)})
      where (${tenant}, ${kind}, value) = (select ${key} from overrule.traces
        where (${key}) >= (${tenant}, ${kind}, value) and ${sql.raw(column)} is not null order by ${key} limit 1))`;
  };
  const [found] = await db
    .select({ ids: known("id", ids), caseIds: known("case_id", caseIds) })
    .from(sql`(select) as one`);
  return { ids: found?.ids ?? [], caseIds: found?.caseIds ?? [] };
}
