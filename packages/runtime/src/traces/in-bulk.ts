import { traces } from "@overrule/db";
import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { Context } from "../context.ts";
import { jsonPlaceholder, prepared } from "../store/prepared.ts";
import type { Database } from "../store/store.ts";

const { seq, ...written } = getTableColumns(traces);
const COLUMNS = Object.entries(written).map(([key, column]) => ({
  key: key as keyof typeof written,
  name: `"${toSnakeCase(key)}"`,
  type: column.getSQLType(),
}));

/** Passed as text, which neither driver re-serializes. */
export const asJson = (value: unknown) => sql`${JSON.stringify(value)}::text::json`;

const isEmpty = (value: unknown) => Array.isArray(value) && value.length === 0;

/**
 * Inserts in order, with one parameter for each column, and one value for a column that all rows share. Binding each
 * value, or having Postgres take an object apart for each row, costs more than storing the rows.
 */
export async function insertTraces(db: Database, rows: readonly Record<keyof typeof written, unknown>[]) {
  const [names, selected, lists, listed]: [string[], SQL[], SQL[], string[]] = [[], [], [], []];
  for (const { key, name, type } of COLUMNS) {
    const values = rows.map((row) => row[key] ?? null);
    const [first] = values;
    // The ids are always a list, which gives the number of rows.
    const isShared = key !== "id" && values.every((value) => value === first || (isEmpty(value) && isEmpty(first)));
    if (isShared && first === null) continue;
    names.push(name);
    if (isShared) {
      const text = type === "jsonb" ? JSON.stringify(first) : first instanceof Date ? first.toISOString() : `${first}`;
      selected.push(sql`${text}${sql.raw(`::text::${type}`)}`);
      continue;
    }
    listed.push(name);
    selected.push(sql.raw(type === "jsonb" ? `nullif(${name}, 'null')` : `${name}::${type}`));
    lists.push(
      type === "jsonb"
        ? sql`jsonb_array_elements(${JSON.stringify(values)}::text::jsonb)`
        : sql`json_array_elements_text(${asJson(values)})`,
    );
  }
  const commas = (parts: SQL[]) => sql.join(parts, sql.raw(","));
  await db.execute(sql`insert into ${traces} (${sql.raw(names.join())}) select ${commas(selected)}
    from rows from (${commas(lists)}) as given (${sql.raw(listed.join())})`);
}

/**
 * With stale statistics, an equality condition makes the planner scan all of the kind's traces. A `>=` comparison with
 * `limit 1` forces the primary key.
 */
const selectWithIds = prepared((db) => {
  const [tenant, kind] = [sql.placeholder("tenant"), sql.placeholder("kind")];
  const next = db
    .select()
    .from(traces)
    .where(sql`(${traces.tenant}, ${traces.kind}, ${traces.id}) >= (${tenant}, ${kind}, wanted.id)`)
    .orderBy(traces.tenant, traces.kind, traces.id)
    .limit(1)
    .as("next");
  const keys = Object.keys(getTableColumns(traces)) as (keyof typeof traces.$inferSelect)[];
  return db
    .select(Object.fromEntries(keys.map((key) => [key, next[key]])))
    .from(sql`json_array_elements_text(${jsonPlaceholder("ids")}) as wanted (id)`)
    .innerJoinLateral(next, and(eq(next.tenant, tenant), eq(next.kind, kind), eq(next.id, sql`wanted.id`)));
});

export const tracesWithIds = ({ db, tenant }: Context, kind: string, ids: readonly string[]) =>
  selectWithIds(db, { tenant, kind, ids: JSON.stringify(ids) }) as Promise<(typeof traces.$inferSelect)[]>;

/**
 * Subqueries hide the tenant and kind from the planner, which would estimate a kind newer than its statistics as empty,
 * and scan all of it.
 */
const selectExistingKeys = prepared((db) => {
  const [tenant, kind] = [sql.placeholder("tenant"), sql.placeholder("kind")];
  const known = (column: string, values: string) => {
    const key = sql.raw(column);
    return sql<string[] | null>`(select json_agg(value) from json_array_elements_text(${jsonPlaceholder(values)})
      where value = (select ${key} from overrule.traces where tenant = (select ${tenant}::text) and kind = (select ${kind}::text)
        and ${key} between value and value order by ${key} limit 1))`;
  };
  return db.select({ ids: known("id", "ids"), caseIds: known("case_id", "caseIds") }).from(sql`(select) as one`);
});

export type ExistingKeys = Awaited<ReturnType<typeof findExistingKeys>>;

/** Returns the ids and case ids that already have a trace. Usually there are none, and no rows are read. */
export async function findExistingKeys(
  { db, tenant }: Context,
  kind: string,
  arrivals: readonly { id: string; half: { caseId: string | null } }[],
) {
  const ids = JSON.stringify(arrivals.map(({ id }) => id));
  const caseIds = JSON.stringify(arrivals.flatMap(({ half }) => half.caseId ?? []));
  const [found] = await selectExistingKeys(db, { tenant, kind, ids, caseIds });
  return { ids: found?.ids ?? [], caseIds: found?.caseIds ?? [] };
}
