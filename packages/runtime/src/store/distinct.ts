import { type SQL, type SQLWrapper, sql, type Table } from "drizzle-orm";
import type { Database } from "./store.ts";

const MAX_VALUES = 500;

/** A column's distinct values, by a loose index scan. `select distinct` would read every row. */
export async function distinctValues(db: Database, table: Table, column: SQLWrapper, where: SQL) {
  const first = (bound: SQL) =>
    sql`(select ${column} from ${table} where ${where} and ${bound} order by ${column} limit 1)`;
  const rows = await db.select({ value: sql<string>`value` }).from(sql`(
    with recursive found (value) as (
      select ${first(sql`${column} is not null`)}
      union all select ${first(sql`${column} > found.value`)} from found where value is not null
    ) select value from found where value is not null limit ${MAX_VALUES}) as found`);
  return rows.map(({ value }) => value);
}
