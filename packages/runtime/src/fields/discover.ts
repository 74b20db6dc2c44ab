import { isDeepStrictEqual } from "node:util";
import type { Half } from "@overrule/core";
import { fields, tenants } from "@overrule/db";
import { and, eq, inArray, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { currentKind } from "../kinds/kinds.ts";
import { storeVersion } from "../kinds/register.ts";
import { findExistingKeys } from "../traces/in-bulk.ts";
import { Catalogue, type CatalogueRow } from "./catalogue.ts";
import { IncomingCall } from "./minimize-call.ts";
import { deleteValues, replaceMarksWithChoices } from "./stored-values.ts";

/**
 * Thrown when a batch changes the agent's spec, to retry under the lessons lock, which must be
 * taken before any traces lock.
 */
export class NeedsLessonsLock extends Error {}

const ofAgent = ({ tenant }: Context, kind: string) => and(eq(fields.tenant, tenant), eq(fields.kind, kind));

export const catalogueRows = (context: Context, kind: string): Promise<CatalogueRow[]> =>
  context.db
    .select({ part: fields.part, name: fields.name, record: fields.record })
    .from(fields)
    .where(ofAgent(context, kind))
    .orderBy(fields.part, fields.name);

export async function saveRows({ db, tenant }: Context, kind: string, rows: readonly CatalogueRow[]) {
  if (rows.length === 0) return;
  await db
    .insert(fields)
    .values(rows.map((row) => ({ tenant, kind, ...row })))
    .onConflictDoUpdate({
      target: [fields.tenant, fields.kind, fields.part, fields.name],
      set: { record: sql`excluded.record` },
    });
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
  holdsLessonsLock: boolean,
) {
  const { db, tenant, now } = context;
  const kind = await currentKind(context, name);
  const [{ key } = { key: "" }] = await db.select({ key: tenants.hashKey }).from(tenants).where(eq(tenants.id, tenant));
  const catalogue = new Catalogue(kind.spec, await catalogueRows(context, name), key);
  const ids = arrivals.map(({ id }) => id);
  const seen = new Set((await findExistingKeys(context, name, ids, [])).ids);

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
