import { isDeepStrictEqual } from "node:util";
import { type Block, type Draft, OverruleError, type ParsedInput, type Replayed, type Wording } from "@overrule/core";
import { lessonVersions } from "@overrule/db";
import { countDistinct, eq } from "drizzle-orm";
import { hasRole } from "../access/authenticate.ts";
import { reviewerOf } from "../access/reviewer.ts";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { raiseBlocked } from "../flags/raise.ts";
import { erasedLessons, requireNoErasureSince } from "../privacy/lessons.ts";
import { saveRows } from "../tables/stored.ts";
import { redact } from "../traces/redact.ts";
import { placeDraft } from "./draft.ts";
import { evidenceIds, saveReplay, setEvidence } from "./replays.ts";
import { blockOn, replayOn, type Trial, trialFor } from "./trial.ts";
import { changedMeanwhile, changingLessons, setStatus, storable, type VersionRow } from "./versions.ts";

/** Only a reviewer strikes a table's rows, and need give no name for it. */
type Proposal = ParsedInput<"POST /v1/lessons"> & { isStriking?: boolean };
type Outcome = { outcome: "proposed" | "known"; row: VersionRow };

/** Guards and replays a draft, and stores it as proposed. What is known already changes nothing, so a job may run twice. */
export async function propose(outer: Context, input: Proposal): Promise<Outcome> {
  const result = await changingLessons(outer, async (context): Promise<Outcome | Block> => {
    await requireNoErasureSince(context, input);
    const trial = await trialFor(context, input.kind);
    const row = await rowFor(context, trial, input);
    const replayed = replayOn(trial, row);

    const block = blockOn(trial, row.content, row.wording, replayed.fixed);
    if (block) {
      // A reviewer is told to their face.
      if (row.origin === "distiller") await raiseBlocked(context, trial.history, block, replayed.fixed);
      return block;
    }
    const known = await alreadyKnown(context, trial, row, replayed);
    if (known) return { outcome: "known", row: known };

    for (const pending of supersededBy(trial, row, replayed)) {
      await setStatus(context, pending, "rejected", "superseded", row.writtenBy);
      // A table's evidence is most of its kind's decisions, and the new version has them again.
      if (pending.content.table) await setEvidence(context, pending, []);
    }
    await context.db.insert(lessonVersions).values(storable(row));
    await saveRows(context, row);
    await saveReplay(context, row, "proposal", trial.history, replayed);
    await record(
      context,
      "lesson.proposed",
      {
        lesson: row.id,
        version: row.version,
        verdict: replayed.summary.verdict,
      },
      row.writtenBy,
    );
    return { outcome: "proposed", row };
  });
  // Thrown out here, so that the record of the block is committed.
  if ("cause" in result) throw new OverruleError(422, "blocked", `The lesson is blocked. ${result.message}`, "lesson");
  return result;
}

async function rowFor(context: Context, trial: Trial, input: Proposal): Promise<VersionRow> {
  const { db, tenant, now, caller } = context;
  const { kind, wording, revises, latest, as, isStriking } = input;
  // An admin's key may be a distiller's or a person's. It is a person's where it names one.
  const isByReviewer =
    hasRole(caller, ["reviewer"]) &&
    (caller.session !== undefined || as !== undefined || isStriking || !hasRole(caller, ["distiller"]));
  const placed = await placeDraft(context, trial, input, isByReviewer);
  if (revises !== undefined && latest !== undefined && latest !== placed.version - 1)
    throw changedMeanwhile(revises, `version ${latest}, now ${placed.version - 1}`);

  const [{ lessons = 0 } = {}] = await db
    .select({ lessons: countDistinct(lessonVersions.id) })
    .from(lessonVersions)
    .where(eq(lessonVersions.tenant, tenant));
  const redacted = ({ title, symptom, rootCause }: Wording) => ({
    title: redact(title),
    symptom: redact(symptom),
    rootCause: redact(rootCause),
  });
  return {
    ...placed,
    tenant,
    id: revises ?? `L${lessons + (await erasedLessons(context)) + 1}`,
    kind,
    kindVersion: trial.kind.version,
    wording: wording ? redacted(wording) : null,
    guidance: placed.content.guidance ?? null,
    cause: null,
    writtenBy: isByReviewer ? await reviewerOf(context, as) : null,
    holdout: 0,
    confirmedAt: null,
    turnedAt: null,
    doubt: null,
    proposedAt: now,
    changedAt: now,
    changedBy: null,
  };
}

const adviceOf = ({ action, avoid, steps, guidance, table }: Draft) => [
  action,
  table?.key,
  avoid,
  guidance,
  action.decision === null && steps,
];
const advisesAlike = (a: VersionRow, b: VersionRow) => isDeepStrictEqual(adviceOf(a.content), adviceOf(b.content));
const TURNED_DOWN = ["rejected", "withdrawn", "forgotten", "rolled_back", "unconfirmed"];

/**
 * The same lesson, pending or active. For the distiller also a version that a reviewer is working on, and one with
 * the same advice and evidence that was turned down or waits to be renewed.
 */
async function alreadyKnown(context: Context, { versions, history }: Trial, draft: VersionRow, { evidence }: Replayed) {
  const isDistilled = draft.origin === "distiller";
  for (const row of versions) {
    if (row.status === "proposed" || row.status === "active") {
      const isBeingEdited = row.id === draft.id && row.status === "proposed" && row.origin === "reviewer";
      if ((isDistilled && isBeingEdited) || isDeepStrictEqual(row.content, draft.content)) return row;
    } else if (
      isDistilled &&
      (evidence.length > 0 || draft.content.table) &&
      TURNED_DOWN.includes(row.cause ?? "") &&
      advisesAlike(row, draft)
    ) {
      const seen = await evidenceIds(context, row);
      // A revision's evidence includes what the restored version breaks, which the reviewer saw as they rolled back.
      const undoneAt = row.id === draft.id && row.cause === "rolled_back" ? row.changedAt.getTime() : -Infinity;
      if (evidence.every((one) => seen.has(history.idOf(one)) || history.timeOf(one) <= undoneAt)) return row;
    }
  }
}

/** The lesson's own pending version, and other pending lessons that do not pass and fix nothing that this one does not. */
function supersededBy(trial: Trial, draft: VersionRow, { evidence, summary }: Replayed) {
  const covered = new Set(evidence);
  return trial.versions.filter((row) => {
    if (row.status !== "proposed") return false;
    if (row.id === draft.id) return true;
    if (row.origin === "reviewer" || summary.verdict !== "pass" || !advisesAlike(row, draft)) return false;
    const theirs = replayOn(trial, row);
    return (
      theirs.summary.verdict !== "pass" &&
      theirs.evidence.length > 0 &&
      theirs.evidence.every((one) => covered.has(one))
    );
  });
}
