import { hash } from "node:crypto";
import type { Context } from "../context.ts";
import { changedMeanwhile, IN_FORCE, listVersions, type VersionRow } from "./versions.ts";

const wasApproved = ({ status }: VersionRow) => status !== "proposed" && status !== "rejected";

/**
 * An ETag for one lesson, from all its versions, oldest first. Proposals are left out, so that a busy distiller does
 * not get in the way of a withdrawal. A change to a proposal is caught by that version's own status.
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
  if (stateOf(versions) !== seen) throw changedMeanwhile(id, describeState(versions));
}

/** Whether this very person has made this very change, as when they send it again because the answer was lost. */
export const isRepeat = (row: VersionRow, person: string | null, cause: string | undefined) =>
  person !== null && row.changedBy === person && row.cause === cause;
