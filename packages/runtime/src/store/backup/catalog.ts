import { type SQL, sql } from "drizzle-orm";
import type { Database } from "../store.ts";

export interface Table {
  name: string;
  /** Excludes generated columns. */
  columns: { name: string; type: string }[];
  /** The tables that its foreign keys point to. */
  parents: string[];
  /** The triggers that fire on insert. */
  triggers: string[];
}

/** The two drivers give a raw query's rows differently. */
export async function rowsOf<Row>(db: Database, query: SQL) {
  const result = (await db.execute(query)) as Row[] | { rows: Row[] };
  return Array.isArray(result) ? result : result.rows;
}

export const inSchema = (name: string) => sql`overrule.${sql.identifier(name)}`;

/**
 * Every data table, in foreign-key order. Read from the Postgres catalog, so that none is missed.
 */
export async function tablesOf(db: Database) {
  const tables = await rowsOf<Table>(
    db,
    sql`select relname as name,
      (select json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) order by attnum)
        from pg_attribute where attrelid = own.oid and attnum > 0 and not attisdropped and attgenerated = '') as columns,
      (select coalesce(json_agg(parent.relname), '[]') from pg_constraint join pg_class parent on parent.oid = confrelid
        where conrelid = own.oid) as parents,
      (select coalesce(json_agg(tgname), '[]') from pg_trigger
        where tgrelid = own.oid and not tgisinternal and tgenabled = 'O' and tgtype & 4 > 0) as triggers
    from pg_class own
    where relnamespace = 'overrule'::regnamespace and relkind in ('r', 'p') and not relispartition and relname <> 'migrations'
    order by relname`,
  );
  const seen = new Set<Table>();
  const withParents = (table: Table): Table[] => {
    if (seen.has(table)) return [];
    seen.add(table);
    return [...tables.filter(({ name }) => table.parents.includes(name)).flatMap(withParents), table];
  };
  return tables.flatMap(withParents);
}
