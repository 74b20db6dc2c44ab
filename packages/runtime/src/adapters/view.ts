import { type Adapter, sentencesOf } from "@overrule/core";
import { adapterTraces } from "@overrule/db";
import { eq } from "drizzle-orm";
import type { Context } from "../context.ts";
import { kindVersions } from "../kinds/kinds.ts";
import { listVersions, type VersionRow } from "../lessons/versions.ts";
import { namesOf } from "../privacy/people.ts";
import { recallDataOf } from "../recall/cache.ts";
import { type AdapterRow, LIVE } from "./stored.ts";

const CAUSES: Record<string, string> = {
  model_unavailable: "The trainer could not load the base model. Check its name, and HF_TOKEN if it is gated.",
  unsupported_model: "The base model cannot be trained on these examples. The trainer's log says why.",
  out_of_memory: "The trainer ran out of memory. Use a smaller model or a larger machine.",
  error: "The trainer failed. Its log says why.",
  lease_lost: "Its trainer was stopped too many times.",
  source_erased: "A trace that it learned from was erased, so its files were deleted. Train it again.",
  source_expired: "A trace that it learned from passed its retention, so its files were deleted. Train it again.",
};

/** Which source lesson is no longer active in the version that the adapter learned. */
export function whyOutdated({ lessons }: AdapterRow, versions: readonly VersionRow[]) {
  for (const { id, version } of lessons) {
    const active = versions.find((row) => row.id === id && row.status === "active");
    if (!active) return `Lesson ${id} is not active.`;
    if (active.version !== version) return `It learned version ${version} of lesson ${id}, now ${active.version}.`;
  }
  return undefined;
}

/** Not for use within a transaction. */
export async function viewAdapters(context: Context, rows: readonly AdapterRow[]): Promise<Adapter[]> {
  if (rows.length === 0) return [];
  const versions = await listVersions(context, {});
  const specAt = await kindVersions(context);
  const { kinds } = await recallDataOf(context);
  const sources = await context.db.select().from(adapterTraces).where(eq(adapterTraces.tenant, context.tenant));
  const nameOf = await namesOf(
    context,
    rows.map(({ changedBy }) => changedBy),
  );

  return rows.map((row) => {
    const { tenant, kindVersion, epochs, cause, ...shown } = row;
    const inUse = kinds.some(({ adapters }) => adapters?.ids.has(row.id));
    function problem() {
      if (!LIVE.includes(row.status)) return CAUSES[cause ?? ""];
      if (row.evaluation?.verdict === "fail") return row.evaluation.notes[0];
      const isHeldBack = row.status === "approved" && !inUse;
      const other = isHeldBack ? "The kill switch is on, or one of its lessons no longer fits the kind." : undefined;
      return whyOutdated(row, versions) ?? other;
    }
    return {
      ...shown,
      lessons: row.lessons.map((ref) => {
        const lesson = versions.find(({ id, version }) => id === ref.id && version === ref.version);
        return { ...ref, title: lesson ? sentencesOf(specAt(row.kind, kindVersion), lesson.content).title : "" };
      }),
      traces: sources.flatMap(({ adapter, traceId }) => (adapter === row.id ? traceId : [])),
      inUse,
      problem: problem() ?? null,
      createdAt: row.createdAt.toISOString(),
      changedAt: row.changedAt.toISOString(),
      changedBy: nameOf(row.changedBy),
    };
  });
}
