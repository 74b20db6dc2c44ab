import type { LedgerStatus } from "@overrule/client";
import type { VersionRef } from "@overrule/core";
import { evidence, lessonVersions, traces } from "@overrule/db";
import { and, eq, not, type SQL, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { keyOf } from "../lessons/version-key.ts";
import type { VersionRow } from "../lessons/versions.ts";

/**
 * The statuses that a correction can get from a lesson version that has it as evidence, highest
 * precedence first.
 */
export const BY_LESSON: LedgerStatus[] = ["fixed", "proposed", "lapsed", "declined", "replaced"];

type Stored = Pick<VersionRow, "id" | "version" | "status" | "cause">;

/** Undefined for a proposal that was rejected automatically, since no reviewer declined it. */
function statusFrom({ version, status, cause }: Stored, lastApproved = 0): LedgerStatus | undefined {
  if (status === "active") return "fixed";
  if (status === "proposed") return "proposed";
  if (status === "stale" || status === "suspended") return "lapsed";
  if (status === "rejected" && cause !== "rejected") return undefined;
  return cause === "revised" || cause === "rolled_back" || version < lastApproved ? "replaced" : "declined";
}

/** The versions that give their evidence a status, each with that status's index in `BY_LESSON`. */
export async function rankedVersions({ db, tenant }: Context) {
  const { id, version, status, cause } = lessonVersions;
  const all = await db
    .select({ id, version, status, cause })
    .from(lessonVersions)
    .where(eq(lessonVersions.tenant, tenant))
    .orderBy(version);
  const approved = all.filter(
    (row) => row.status !== "proposed" && row.status !== "rejected" && row.cause !== "rolled_back",
  );
  const lastApproved = new Map(approved.map((row) => [row.id, row.version]));
  return all.flatMap((row) => {
    const given = statusFrom(row, lastApproved.get(row.id));
    return given ? { id: row.id, version: row.version, rank: BY_LESSON.indexOf(given) } : [];
  });
}

/** The part of a status filter that applies to the trace's own row. */
export function traceFilterFor(status: LedgerStatus) {
  if (status === "not_evidence") return sql`${traces.notEvidence} is not null`;
  const isOneOff = sql`(${traces.oneOff} or ${traces.oneOffInReason})`;
  return sql`${traces.notEvidence} is null and ${status === "one_off" ? isOneOff : not(isOneOff)}`;
}

/** `offset 0` forces a lookup per trace instead of a join. */
const isEvidenceFor = (versions: readonly VersionRef[]) =>
  sql`exists (select from ${evidence}
    where (${evidence.tenant}, ${evidence.kind}, ${evidence.traceId}) = (${traces.tenant}, ${traces.kind}, ${traces.id})
    and ${evidence.lessonId} || '/' || ${evidence.version} = any (string_to_array(${versions.map(keyOf).join()}, ',')) offset 0)`;

/**
 * Turns the status and lesson filters into a condition on evidence (`linked`). `sources`, if set,
 * are versions whose evidence contains every match.
 */
export async function evidenceFilter(
  context: Context,
  { status, lesson }: { status?: LedgerStatus; lesson?: string },
): Promise<{ linked?: SQL; sources?: VersionRef[] }> {
  if (!status && !lesson) return {};
  const versions = await rankedVersions(context);
  const rank = status === "open" ? BY_LESSON.length : status ? BY_LESSON.indexOf(status) : -1;
  const higherRanked = versions.filter((version) => version.rank < rank);
  const giving = BY_LESSON[rank] && versions.filter((version) => version.rank === rank);
  const named = lesson ? versions.filter((version) => version.id === lesson && version.rank >= rank) : undefined;
  const linked = and(
    named && isEvidenceFor(named),
    giving && isEvidenceFor(giving),
    higherRanked.length > 0 ? not(isEvidenceFor(higherRanked)) : undefined,
  );
  if (giving?.length === 0 || named?.length === 0) return { sources: [] };
  // The `one_off` and `not_evidence` statuses have their own indexes.
  return { linked, sources: status && rank === -1 ? undefined : (named ?? giving) };
}
