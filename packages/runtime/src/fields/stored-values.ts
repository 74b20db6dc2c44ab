import { type FieldPart, type KindSpec, OTHER } from "@overrule/core";
import { kinds, traces } from "@overrule/db";
import { and, eq, or, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Context } from "../context.ts";

// These change the kind's version or touch only what no lesson reads, so histories need no new `seq` to notice.

interface Named {
  part: FieldPart;
  name: string;
}

const SIDES = { fact: ["facts"], argument: ["proposed", "decided"] } as const;

function rewrite(
  { db, tenant }: Context,
  kind: string,
  part: FieldPart,
  holds: (column: PgColumn) => SQL,
  changed: (column: PgColumn) => SQL,
) {
  const sides = SIDES[part].map((side) => [side, traces[side]] as const);
  const values = sides.map(([side, column]) => [
    side,
    sql`case when ${holds(column)} then ${changed(column)} else ${column} end`,
  ]);
  return db
    .update(traces)
    .set(Object.fromEntries(values))
    .where(and(eq(traces.tenant, tenant), eq(traces.kind, kind), or(...sides.map(([, column]) => holds(column)))));
}

/** Puts a string that has become a choice in the place of its mark, in the traces that came before. */
export async function reveal(context: Context, kind: string, field: Named & { mark: string; choice: string }) {
  const [from, to] = [JSON.stringify(OTHER + field.mark), JSON.stringify(field.choice)];
  const text = (column: PgColumn) => sql`(${column} -> ${field.name}::text)::text`;
  await rewrite(
    context,
    kind,
    field.part,
    (column) => sql`strpos(${text(column)}, ${from}::text) > 0`,
    (column) =>
      sql`jsonb_set(${column}, array[${field.name}::text], replace(${text(column)}, ${from}::text, ${to}::text)::jsonb)`,
  );
}

/** Deletes a field's values from the stored traces, and its choices from the kind's earlier versions. */
export async function deleteValues(context: Context, kind: string, { part, name }: Named) {
  const { db, tenant } = context;
  const at = (column: PgColumn) => sql`${column} -> ${name}::text`;
  // An edit of an argument stays a correction, with stand-ins for its two values.
  const isEdit = part === "argument" ? sql`${at(traces.proposed)} <> ${at(traces.decided)}` : sql`false`;
  await rewrite(
    context,
    kind,
    part,
    (column) => sql`${at(column)} is not null`,
    (column) => sql`case when ${isEdit}
      then ${column} || jsonb_build_object(${name}::text, ${column === traces.proposed ? "~1" : "~2"}::text)
      else ${column} - ${name}::text end`,
  );

  const ofKind = and(eq(kinds.tenant, tenant), eq(kinds.name, kind));
  const list = part === "fact" ? "facts" : "parameters";
  for (const { version, spec } of await db.select().from(kinds).where(ofKind)) {
    if (!spec[list].some((field) => field.name === name && field.choices?.length)) continue;
    const emptied = spec[list].map((field) => (field.name === name ? { ...field, choices: [] } : field));
    const changed: KindSpec = { ...spec, [list]: emptied };
    await db
      .update(kinds)
      .set({ spec: changed })
      .where(and(ofKind, eq(kinds.version, version)));
  }
}
