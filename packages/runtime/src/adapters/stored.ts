import { type AdapterStatus, OverruleError } from "@overrule/core";
import { adapterParts, adapters, adapterTraces } from "@overrule/db";
import { and, desc, eq, getTableColumns, inArray, type SQL } from "drizzle-orm";
import { type Details, record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { announceChange } from "../recall/announce.ts";

const { dataset: _, ...columns } = getTableColumns(adapters);

export type AdapterRow = Omit<typeof adapters.$inferSelect, "dataset">;

export const UNFINISHED: AdapterStatus[] = ["queued", "training"];
/** An adapter in any other status has no examples and no files. */
export const LIVE: AdapterStatus[] = [...UNFINISHED, "proposed", "approved"];

export const isAdapter = (tenant: string, id: string) => and(eq(adapters.tenant, tenant), eq(adapters.id, id));
export const isPartOf = (tenant: string, id: string) =>
  and(eq(adapterParts.tenant, tenant), eq(adapterParts.adapter, id));

/** Newest first. */
export const findAdapters = ({ db, tenant }: Context, where?: SQL): Promise<AdapterRow[]> =>
  db
    .select(columns)
    .from(adapters)
    .where(and(eq(adapters.tenant, tenant), where))
    .orderBy(desc(adapters.createdAt), adapters.id);

export async function requireAdapter(context: Context, id: string) {
  const [row] = await findAdapters(context, eq(adapters.id, id));
  if (!row) throw new OverruleError(404, "unknown_adapter", `There is no adapter ${id}.`, "id");
  return row;
}

/** Records the change, and deletes what the new status may not keep. Call it within `changingLessons`. */
export async function setAdapterStatus(
  context: Context,
  row: AdapterRow,
  status: AdapterStatus,
  { person = null, cause = null, details }: { person?: string | null; cause?: string | null; details?: Details },
) {
  const { db, tenant, now } = context;
  const files = LIVE.includes(status) ? row.files : [];
  const change = { status, cause, files, changedAt: now, changedBy: person };
  await db
    .update(adapters)
    .set({ ...change, dataset: null })
    .where(isAdapter(tenant, row.id));
  if (!LIVE.includes(status)) {
    await db.delete(adapterParts).where(isPartOf(tenant, row.id));
    await db.delete(adapterTraces).where(and(eq(adapterTraces.tenant, tenant), eq(adapterTraces.adapter, row.id)));
  }
  if (status === "approved" || row.status === "approved") await announceChange(context);
  await record(context, `adapter.${status}`, { adapter: row.id, kind: row.kind, cause, ...details }, person);
  return { ...row, ...change };
}

/**
 * Deletes the weights and examples of every adapter that learned from these traces. Retention does so too, because a
 * later erasure could no longer find the adapter. Call it before the traces are deleted.
 */
export async function eraseAdaptersOf(context: Context, kind: string, isRemoved: SQL, cause: "erasure" | "retention") {
  const learned = context.db
    .select({ id: adapterTraces.adapter })
    .from(adapterTraces)
    .where(and(eq(adapterTraces.tenant, context.tenant), eq(adapterTraces.kind, kind), isRemoved));
  for (const row of await findAdapters(context, inArray(adapters.id, learned)))
    await setAdapterStatus(context, row, "erased", { cause: cause === "erasure" ? "source_erased" : "source_expired" });
}
