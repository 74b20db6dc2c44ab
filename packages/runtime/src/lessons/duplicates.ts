import { isDeepStrictEqual } from "node:util";
import { advisesTheSame, lookupKeyOf } from "@overrule/core";
import { lessonVersions } from "@overrule/db";
import { and, eq, inArray, or, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { handlerOf } from "../forms/index.ts";
import { evidenceIds } from "./replays.ts";
import { replayOn, type Trial, type TrialReplay } from "./trial.ts";
import { findVersions, listVersions, type VersionRow } from "./versions.ts";

const TURNED_DOWN = ["rejected", "withdrawn", "forgotten", "rolled_back", "unconfirmed"];

const hasSame = (part: "action" | "trigger", { content }: VersionRow) =>
  sql`${lessonVersions.content}->${part}::text = ${JSON.stringify(content[part])}::text::jsonb`;

/** Saying a declined or stopped note again adds to its evidence, and does not propose it again. */
const isSameNote = (row: VersionRow, draft: VersionRow) =>
  handlerOf(row.content).citesEvidence && isDeepStrictEqual(row.content, draft.content);

/**
 * Finds a proposed or active duplicate of a draft. For the distiller, it also finds a version that
 * a reviewer is editing, or one with the same advice and evidence that was declined or awaits
 * renewal.
 */
export async function findDuplicate(context: Context, { history }: Trial, draft: VersionRow, { added }: TrialReplay) {
  const { evidence } = added;
  const isDistilled = draft.origin === "distiller";
  const where = or(
    eq(lessonVersions.id, draft.id),
    and(hasSame("action", draft), or(hasSame("trigger", draft), inArray(lessonVersions.cause, TURNED_DOWN))),
  );
  for (const row of await findVersions(context, { kind: draft.kind, where })) {
    if (row.status === "proposed" || row.status === "active") {
      const isBeingEdited = row.id === draft.id && row.status === "proposed" && row.origin === "reviewer";
      if ((isDistilled && isBeingEdited) || isDeepStrictEqual(row.content, draft.content)) return row;
    } else if (isDistilled && row.id === draft.id && isSameNote(row, draft)) {
      return row;
    } else if (
      isDistilled &&
      (evidence.length > 0 || lookupKeyOf(draft.content) !== undefined) &&
      TURNED_DOWN.includes(row.cause ?? "") &&
      advisesTheSame(row.content, draft.content)
    ) {
      const seen = await evidenceIds(context, row);
      // A reviewer who narrowed the lesson had also seen the evidence of its earlier versions.
      const earlier = row.origin === "reviewer" ? await listVersions(context, { id: row.id }) : [];
      for (const one of earlier.filter(({ version }) => version < row.version))
        for (const id of await evidenceIds(context, one)) seen.add(id);
      // A revision's evidence includes what the restored version breaks, which the reviewer saw as they rolled back.
      const undoneAt = row.id === draft.id && row.cause === "rolled_back" ? row.changedAt.getTime() : -Infinity;
      if (evidence.every((one) => seen.has(history.idOf(one)) || history.timeOf(one) <= undoneAt)) return row;
    }
  }
}

/**
 * The proposals that a draft supersedes: the lesson's own pending version, and others that do not
 * pass and fix only what the draft also fixes.
 */
export async function supersededBy(context: Context, trial: Trial, draft: VersionRow, { added }: TrialReplay) {
  const { evidence, summary } = added;
  const covered = new Set(evidence);
  const where = or(eq(lessonVersions.id, draft.id), summary.verdict === "pass" ? hasSame("action", draft) : undefined);
  return (await findVersions(context, { kind: draft.kind, status: "proposed", where })).filter((row) => {
    if (row.id === draft.id) return true;
    if (row.origin === "reviewer" || !advisesTheSame(row.content, draft.content)) return false;
    const theirs = replayOn(trial, row).added;
    return (
      theirs.summary.verdict !== "pass" &&
      theirs.evidence.length > 0 &&
      theirs.evidence.every((one) => covered.has(one))
    );
  });
}
