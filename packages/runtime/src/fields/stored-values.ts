import { type FieldPart, type KindSpec, OTHER } from "@overrule/core";
import { kinds, recentAnswers, traces } from "@overrule/db";
import { and, eq, or, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Context } from "../context.ts";

// The functions below need not update `seq`: they either change the kind's version, which reloads
// its history, or touch only values that no lesson reads.

interface Named {
  part: FieldPart;
  name: string;
}

const SIDES = { fact: ["facts"], argument: ["proposed", "decided"] } as const;

const ofKind = ({ tenant }: Context, kind: string) => and(eq(traces.tenant, tenant), eq(traces.kind, kind));

/** Replaces marks in earlier traces with the strings that have now become choices, in one pass. */
export async function replaceMarksWithChoices(
  context: Context,
  kind: string,
  choices: (Named & { mark: string; choice: string })[],
) {
  if (choices.length === 0) return;
  const { id, facts, proposed, decided } = traces;
  const anyMark = `"[${OTHER}](${choices.map(({ mark }) => mark).join("|")})"`;
  const rows = await context.db
    .select({ id, facts, proposed, decided })
    .from(traces)
    .where(and(ofKind(context, kind), sql`concat(${facts}, ${proposed}, ${decided}) ~ ${anyMark}::text`));
  for (const row of rows) {
    for (const { part, name, mark, choice } of choices) {
      const revealed = <Item>(item: Item) => (item === OTHER + mark ? choice : item);
      for (const values of SIDES[part].map((side) => row[side])) {
        const value = values?.[name];
        if (values && value !== undefined) values[name] = Array.isArray(value) ? value.map(revealed) : revealed(value);
      }
    }
    const { id: traceId, ...changed } = row;
    await context.db
      .update(traces)
      .set(changed)
      .where(and(ofKind(context, kind), eq(id, traceId)));
  }
}

/** Deletes a field's values from the stored traces, and its choices from the kind's earlier versions. */
export async function deleteValues(context: Context, kind: string, { part, name }: Named) {
  const { db, tenant } = context;
  const at = (column: PgColumn) => sql`${column} -> ${name}::text`;
  // An edited argument gets two different placeholders, so that the trace remains a correction.
  const isEdit = part === "argument" ? sql`${at(traces.proposed)} <> ${at(traces.decided)}` : sql`false`;
  const without = (side: (typeof SIDES)[FieldPart][number]) => sql`case when ${isEdit}
    then ${traces[side]} || jsonb_build_object(${name}::text, ${side === "proposed" ? "~1" : "~2"}::text)
    else ${traces[side]} - ${name}::text end`;
  await db
    .update(traces)
    .set(Object.fromEntries(SIDES[part].map((side) => [side, without(side)])))
    .where(and(ofKind(context, kind), or(...SIDES[part].map((side) => sql`${at(traces[side])} is not null`))));

  const inFirstAttempt = sql`array['firstAttempt', 'proposed', ${name}::text]`;
  if (part === "argument")
    await db
      .update(traces)
      .set({ checked: sql`${traces.checked} #- ${inFirstAttempt}` })
      .where(and(ofKind(context, kind), sql`${traces.checked} #> ${inFirstAttempt} is not null`));

  const hasArgument = sql`${recentAnswers.answer} -> 'decided' -> ${name}::text is not null`;
  if (part === "argument")
    await db
      .delete(recentAnswers)
      .where(and(eq(recentAnswers.tenant, tenant), eq(recentAnswers.kind, kind), hasArgument));

  const versions = and(eq(kinds.tenant, tenant), eq(kinds.name, kind));
  const list = part === "fact" ? "facts" : "parameters";
  for (const { version, spec } of await db.select().from(kinds).where(versions)) {
    if (!spec[list].some((field) => field.name === name && field.choices?.length)) continue;
    const emptied = spec[list].map((field) => (field.name === name ? { ...field, choices: [] } : field));
    const changed: KindSpec = { ...spec, [list]: emptied };
    await db
      .update(kinds)
      .set({ spec: changed })
      .where(and(versions, eq(kinds.version, version)));
  }
}
