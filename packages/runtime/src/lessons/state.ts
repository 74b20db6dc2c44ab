import { hash } from "node:crypto";
import type { Context } from "../context.ts";
import { IN_FORCE, lessonChangedError, listVersions, type VersionRow } from "./versions.ts";

const wasApproved = ({ status }: VersionRow) => status !== "proposed" && status !== "rejected";

/**
 * An ETag for one lesson, computed from its versions, oldest first. Proposals are excluded, so that
 * a busy distiller cannot block a withdrawal. A changed proposal is detected by its own status.
 */
export function stateOf(versions: readonly VersionRow[]) {
  const approved = versions
    .filter(wasApproved)
    .map(({ version, status, changedAt, holdoutShare }) => [version, status, changedAt, holdoutShare]);
  return hash("sha256", JSON.stringify(approved)).slice(0, 12);
}

function describeState(versions: readonly VersionRow[]) {
  const inForce = versions.find(({ status }) => IN_FORCE.includes(status));
  if (!inForce) return "no version is in force now";
  const { version, status, holdoutShare } = inForce;
  const holdout = holdoutShare > 0 ? `, with a holdout of ${Number((holdoutShare * 100).toFixed(2))}%` : "";
  return `version ${version} is now ${status}${holdout}`;
}

/** Refuses a change that was decided on an earlier state of the lesson. Call it within `changingLessons`. */
export async function requireState(context: Context, id: string, seen: string | undefined) {
  if (seen === undefined) return;
  const versions = await listVersions(context, { id });
  if (stateOf(versions) !== seen) throw lessonChangedError(id, describeState(versions));
}

/** Whether this person has already made this change, as when they retry after a lost response. */
export const isRepeat = (row: VersionRow, person: string | null, cause: string | undefined) =>
  person !== null && row.changedBy === person && row.cause === cause;
