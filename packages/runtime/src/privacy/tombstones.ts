import { createHmac } from "node:crypto";
import type { Who } from "@overrule/client";
import { callOf, type Half } from "@overrule/core";
import { tenants, tombstones } from "@overrule/db";
import { and, eq, sql } from "drizzle-orm";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { prepared } from "../store/prepared.ts";
import { asJson } from "../traces/in-bulk.ts";

export type Part = Who["part"];

/**
 * These hashes are stored. Changing their input would invalidate the tombstones, and let erased
 * data back in.
 */
export function hashesWith(key: string) {
  const hash = (...what: string[]) => createHmac("sha256", key).update(JSON.stringify(what)).digest("base64url");
  return {
    person: (part: Part, hostId: string) => hash(part, hostId),
    trace: (kind: string, id: string) => hash("trace", kind, id),
    /** The id, as `proposalId` makes it, of a call that was about an erased subject. */
    call: (kind: string, traceId: string) => hash("call", kind, callOf(traceId)),
    /** A case in which an erased person played `part`. */
    case: (part: Part, kind: string, caseId: string) => hash("case", part, kind, caseId),
  };
}

/** Whether an answer may still come for a trace, and name it by its call's id alone. */
export const isLiveCall = ({ steps }: Pick<Half, "steps">) => steps.some(({ type }) => type === "proposal");

const selectKeyIfAny = prepared((db) => {
  const tenant = sql.placeholder("tenant");
  const any = sql`exists (select from ${tombstones} where ${tombstones.tenant} = ${tenant})`;
  return db
    .select({ key: tenants.hashKey })
    .from(tenants)
    .where(and(eq(tenants.id, tenant), any));
});

/** Undefined where the tenant has erased nobody, so that nothing needs hashing. */
export async function hashesIfAny({ db, tenant }: Context) {
  const [row] = await selectKeyIfAny(db, { tenant });
  return row && hashesWith(row.key);
}

const each = (hashes: readonly string[]) => sql`json_array_elements_text(${asJson([...new Set(hashes)])})`;

export async function findTombstones({ db, tenant }: Context, hashes: readonly string[]) {
  const rows = await db
    .select()
    .from(tombstones)
    .where(and(eq(tombstones.tenant, tenant), sql`${tombstones.hash} = any(array(select ${each(hashes)}))`));
  return new Map(rows.map((row) => [row.hash, row]));
}

export async function addTombstones({ db, tenant, now }: Context, hashes: readonly string[]) {
  if (hashes.length === 0) return;
  await db
    .insert(tombstones)
    .select(sql`select ${tenant}, ${each(hashes)}, ${now.toISOString()}::timestamptz, false`)
    .onConflictDoUpdate({ target: [tombstones.tenant, tombstones.hash], set: { at: now, readmitted: false } });
}

/** The person's tombstone, unless they were never erased or have been readmitted. */
export async function erasureOf(context: Context, { part, id }: Who) {
  const hash = (await hashesIfAny(context))?.person(part, id);
  const tombstone = hash ? (await findTombstones(context, [hash])).get(hash) : undefined;
  return tombstone?.readmitted ? undefined : tombstone;
}

export async function isErasedSession(context: Context) {
  const { session } = context.caller;
  return session !== undefined && (await erasureOf(context, { part: "actor", id: session.person })) !== undefined;
}

/** Returns whether they were erased. */
export async function readmit(context: Context, who: Who, by: string | null) {
  const tombstone = await erasureOf(context, who);
  if (!tombstone) return false;
  await context.db
    .update(tombstones)
    .set({ readmitted: true })
    .where(and(eq(tombstones.tenant, context.tenant), eq(tombstones.hash, tombstone.hash)));
  await record(context, "person.readmitted", { part: who.part }, by);
  return true;
}
