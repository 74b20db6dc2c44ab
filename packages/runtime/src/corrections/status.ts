import type { LedgerStatus, Status, VersionRef } from "@overrule/core";
import { evidence, lessonVersions, traces } from "@overrule/db";
import { and, eq, not, type SQL, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { keyOf } from "../recall/standing.ts";

/** The status that a correction has from a version that holds it as evidence, the weightiest first. */
export const BY_LESSON: [LedgerStatus, Status[]][] = [
  ["fixed", ["active"]],
  ["proposed", ["proposed"]],
  ["lapsed", ["stale", "suspended"]],
  ["declined", ["rejected", "retired"]],
];

export const rankOf = (status: Status) => BY_LESSON.findIndex(([, statuses]) => statuses.includes(status));

/** A proposal that gave way to a better one was declined by nobody. */
export const isConsidered = sql`${lessonVersions.cause} is distinct from 'superseded'`;

/** What a status asks of the trace's own row. */
export function ownPartOf(status: LedgerStatus) {
  if (status === "not_evidence") return sql`${traces.notEvidence} is not null`;
  return sql`${traces.notEvidence} is null and ${status === "one_off" ? traces.oneOff : not(traces.oneOff)}`;
}

/** `offset 0` makes it a look-up for each trace, not a join of all. */
const isEvidenceFor = (versions: readonly VersionRef[]) =>
  sql`exists (select from ${evidence}
    where (${evidence.tenant}, ${evidence.kind}, ${evidence.traceId}) = (${traces.tenant}, ${traces.kind}, ${traces.id})
    and ${evidence.lessonId} || '/' || ${evidence.version} = any (string_to_array(${versions.map(keyOf).join()}, ',')) offset 0)`;

/** What a status and a lesson ask of the evidence, and the versions whose evidence holds every match, if some do. */
export async function evidenceFilter(
  { db, tenant }: Context,
  { status, lesson }: { status?: LedgerStatus; lesson?: string },
): Promise<{ linked?: SQL; sources?: VersionRef[] }> {
  if (!status && !lesson) return {};
  const versions = await db
    .select({ id: lessonVersions.id, version: lessonVersions.version, status: lessonVersions.status })
    .from(lessonVersions)
    .where(and(eq(lessonVersions.tenant, tenant), isConsidered));
  const rank = status === "open" ? BY_LESSON.length : BY_LESSON.findIndex(([name]) => name === status);
  const weightier = versions.filter((version) => rankOf(version.status) < rank);
  const giving = BY_LESSON[rank] && versions.filter((version) => rankOf(version.status) === rank);
  const named = lesson
    ? versions.filter((version) => version.id === lesson && rankOf(version.status) >= rank)
    : undefined;
  const linked = and(
    named && isEvidenceFor(named),
    giving && isEvidenceFor(giving),
    weightier.length > 0 ? not(isEvidenceFor(weightier)) : undefined,
  );
  if (giving?.length === 0 || named?.length === 0) return { sources: [] };
  // The two marks have indexes of their own.
  return { linked, sources: status && rank === -1 ? undefined : (named ?? giving) };
}
