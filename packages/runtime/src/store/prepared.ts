import { Column, is, type Query, type SQL, sql } from "drizzle-orm";
import type { Database } from "./store.ts";

interface Builder<Result> extends PromiseLike<Result> {
  toSQL(): Query;
}

/** Drizzle's mapping of a flat selection's rows. A value that is no column stays as the driver read it. */
function rowMapper(selected: Record<string, Column | SQL>) {
  const fields = Object.entries(selected).map(([key, field]) => ({ key, column: is(field, Column) && field }));
  return (rows: unknown[][]) =>
    rows.map((row) => {
      const mapped: Record<string, unknown> = {};
      fields.forEach(({ key, column }, at) => {
        mapped[key] = column && row[at] !== null ? column.mapFromDriverValue(row[at]) : row[at];
      });
      return mapped;
    });
}

/**
 * A query whose SQL is built once, with `sql.placeholder` for its values. Drizzle takes longer to build a query than
 * the driver takes to run it, and its own `prepare` is tied to one transaction. Nothing is prepared in Postgres, so a
 * pooler still works. It supports a flat `select`, and a write that returns nothing.
 */
export function prepared<Result>(build: (db: Database) => Builder<Result>) {
  function compile(db: Database) {
    const builder = build(db);
    const selected = (builder as { _?: { selectedFields: Record<string, Column | SQL> } })._?.selectedFields;
    return { query: builder.toSQL(), mapRows: selected && rowMapper(selected) };
  }
  let compiled: ReturnType<typeof compile> | undefined;
  return (db: Database, values: Record<string, unknown>) => {
    compiled ??= compile(db);
    const { query, mapRows } = compiled;
    return db._.session.prepareQuery(query, undefined, undefined, true, mapRows).execute(values) as Promise<Result>;
  };
}

/** A placeholder for JSON text, which neither driver re-serializes. */
export const jsonPlaceholder = (name: string) => sql`${sql.placeholder(name)}::text::json`;
