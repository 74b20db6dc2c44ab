import type { Draft, TableFields } from "@overrule/core";
import { tableRows } from "@overrule/db";
import { and, eq } from "drizzle-orm";
import type { Context } from "../../context.ts";
import type { StoredVersion } from "../form.ts";

/** A version's content as it is stored and listed: of a table, only its key and size. */
export const withoutRows = ({ table, ...rest }: Draft & TableFields) => ({
  ...rest,
  table: { key: table.key, size: table.size },
});

export async function saveRows({ db, tenant }: Context, { id, version, content: { table } }: StoredVersion) {
  if (table?.rows)
    await db.insert(tableRows).values({ tenant, lessonId: id, version, rows: table.rows, struck: table.struck ?? [] });
}

/** Puts the rows back into a version that has a table. */
export async function readRows<Row extends StoredVersion>({ db, tenant }: Context, row: Row) {
  const { table } = row.content;
  if (!table || table.rows) return row;
  const [stored] = await db
    .select({ rows: tableRows.rows, struck: tableRows.struck })
    .from(tableRows)
    .where(and(eq(tableRows.tenant, tenant), eq(tableRows.lessonId, row.id), eq(tableRows.version, row.version)));
  Object.assign(table, stored);
  return row;
}
