import { isDeepStrictEqual } from "node:util";
import type { Half } from "@overrule/core";
import { fields } from "@overrule/db";
import { and, eq, inArray, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { currentKind } from "../kinds/kinds.ts";
import { storeVersion } from "../kinds/register.ts";
import { jsonPlaceholder, prepared } from "../store/prepared.ts";
import { Catalogue, type CatalogueRow } from "./catalogue.ts";
import { IncomingCall } from "./minimize-call.ts";
import { deleteValues, replaceMarksWithChoices } from "./stored-values.ts";

/**
 * Thrown when a batch changes the agent's spec, to retry under the lessons lock, which must be
 * taken before any traces lock.
 */
export class NeedsLessonsLock extends Error {}

const ofAgent = ({ tenant }: Context, kind: string) => and(eq(fields.tenant, tenant), eq(fields.kind, kind));

const selectRows = prepared((db) =>
  db
    .select({ part: fields.part, name: fields.name, record: fields.record })
    .from(fields)
    .where(and(eq(fields.tenant, sql.placeholder("tenant")), eq(fields.kind, sql.placeholder("kind"))))
    .orderBy(fields.part, fields.name),
);

export const catalogueRows = ({ db, tenant }: Context, kind: string): Promise<CatalogueRow[]> =>
  selectRows(db, { tenant, kind });

const upsertRows = prepared((db) =>
  db
    .insert(fields)
    .select(sql`select ${sql.placeholder("tenant")}, ${sql.placeholder("kind")}, part, name, record
      from json_to_recordset(${jsonPlaceholder("rows")}) as given (part text, name text, record jsonb)`)
    .onConflictDoUpdate({
      target: [fields.tenant, fields.kind, fields.part, fields.name],
      set: { record: sql`excluded.record` },
    }),
);

export async function saveRows({ db, tenant }: Context, kind: string, rows: readonly CatalogueRow[]) {
  if (rows.length > 0) await upsertRows(db, { tenant, kind, rows: JSON.stringify(rows) });
}

/**
 * Adds a batch to an agent's catalogue, and removes from each half what may not be stored. Returns
 * the current kind, which has a new version only if the batch added a field, choice or tool. Call
 * it under the agent's traces lock, so that no instance stores a value's hash after another has
 * made that value a choice.
 */
export async function discoverFields(
  context: Context,
  name: string,
  arrivals: readonly { id: string; half: Half; isNewCall?: boolean }[],
  { hashKey, storedIds, holdsLessonsLock }: { hashKey: string; storedIds: string[]; holdsLessonsLock: boolean },
) {
  const { db, now } = context;
  const kind = await currentKind(context, name);
  const catalogue = new Catalogue(kind.spec, await catalogueRows(context, name), hashKey);
  const seen = new Set(storedIds);

  const calls = arrivals.map(({ id, half, isNewCall }) => {
    const call = new IncomingCall(catalogue, id, half, isNewCall || !seen.has(id), now);
    seen.add(id);
    return call;
  });
  for (const call of calls) call.noteNames();
  for (const call of calls) call.observe();
  const { spec, changed, revealed, refused } = catalogue.decide();
  const isGrown = !isDeepStrictEqual(spec, kind.spec);
  if (isGrown && !holdsLessonsLock) throw new NeedsLessonsLock();

  for (const call of calls) call.minimize(spec);
  const removed = catalogue.removed.map((row) => row.name);
  if (removed.length > 0) await db.delete(fields).where(and(ofAgent(context, name), inArray(fields.name, removed)));
  await saveRows(context, name, changed);
  await replaceMarksWithChoices(context, name, revealed);
  for (const field of refused) await deleteValues(context, name, field);
  return isGrown ? storeVersion(context, spec) : kind;
}
