import { type SQL, sql } from "drizzle-orm";
import type { Database } from "../store.ts";

export interface Table {
  name: string;
  /** Without those that Postgres generates. */
  columns: { name: string; type: string }[];
  /** The tables that its foreign keys point to. */
  parents: string[];
  /** Those that fire on an insert. */
  triggers: string[];
}

/** The two drivers give a raw query's rows differently. */
export async function rowsOf<Row>(db: Database, query: SQL) {
  const result = (await db.execute(query)) as Row[] | { rows: Row[] };
  return Array.isArray(result) ? result : result.rows;
}

export const inSchema = (name: string) => sql`overrule.${sql.identifier(name)}`;

/** Every table that holds data, each after those that it refers to. The database is asked, so that none is left out. */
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
