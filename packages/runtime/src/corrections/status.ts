import type { LedgerStatus, Status } from "@overrule/core";
import { evidence, lessonVersions, traces } from "@overrule/db";
import { and, eq, inArray, isNull, not, type SQL, sql } from "drizzle-orm";

/** The status that a correction has from a version that holds it as evidence, the weightiest first. */
export const BY_LESSON: [LedgerStatus, Status[]][] = [
  ["fixed", ["active"]],
  ["proposed", ["proposed"]],
  ["lapsed", ["stale", "suspended"]],
  ["declined", ["rejected", "retired"]],
];

export const rankOf = (status: Status) => BY_LESSON.findIndex(([, statuses]) => statuses.includes(status));

export const itsVersion = and(
  eq(lessonVersions.tenant, evidence.tenant),
  eq(lessonVersions.id, evidence.lessonId),
  eq(lessonVersions.version, evidence.version),
);

/** A proposal that gave way to a better one was declined by nobody. */
export const isConsidered = sql`${lessonVersions.cause} is distinct from 'superseded'`;

export const hasStatusIn = (statuses: Status[]) => and(inArray(lessonVersions.status, statuses), isConsidered);

/** The trace is evidence for such a version. `offset 0` makes it a look-up for each trace, not a join of all. */
export const isEvidenceFor = (version: SQL | undefined) =>
  sql`exists (select from ${evidence} join ${lessonVersions} on ${itsVersion}
    where (${evidence.tenant}, ${evidence.kind}, ${evidence.traceId}) = (${traces.tenant}, ${traces.kind}, ${traces.id})
    and ${version} offset 0)`;

/** A status as a question to the trace's own row, one to its evidence, and the versions that can give it. */
export function statusFilter(status: LedgerStatus): { own?: SQL; linked?: SQL; versions?: SQL } {
  if (status === "not_evidence") return { own: not(isNull(traces.notEvidence)) };
  if (status === "one_off") return { own: sql`${traces.notEvidence} is null and ${traces.oneOff}` };
  const rank = status === "open" ? BY_LESSON.length : BY_LESSON.findIndex(([name]) => name === status);
  const weightier = BY_LESSON.slice(0, rank).flatMap(([, statuses]) => statuses);
  const giving = BY_LESSON[rank]?.[1];
  const versions = giving && hasStatusIn(giving);
  return {
    own: sql`${traces.notEvidence} is null and not ${traces.oneOff}`,
    linked: and(versions && isEvidenceFor(versions), rank > 0 ? not(isEvidenceFor(hasStatusIn(weightier))) : undefined),
    versions,
  };
}
