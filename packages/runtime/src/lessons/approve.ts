import type { ParsedInput } from "@overrule/client";
import { ACTIVATIONS, describeReplay, OverruleError, type Replayed } from "@overrule/core";
import { isQualified, requireReviewer } from "../access/reviewer.ts";
import type { Context } from "../context.ts";
import { kindVersions } from "../kinds/kinds.ts";
import { contradictedBy, named as titled } from "./contradictions.ts";
import { incompatibilityOf } from "./incompatibility.ts";
import { unseenChoices } from "./new-choices.ts";
import { saveReplay } from "./replays.ts";
import { isRepeat, requireState } from "./state.ts";
import { blockOn, replayOn, type Trial, trialFor } from "./trial.ts";
import {
  asVersion,
  changingLessons,
  IN_FORCE,
  lessonChangedError,
  requireVersion,
  setStatus,
  type VersionRow,
} from "./versions.ts";

type Approval = ParsedInput<"POST /v1/lessons/approve">;
type Seen = Approval["lessons"][number];

const VERDICTS = ["fail", "thin", "pass"];

const refusal = (row: VersionRow, code: string, problem: string, field?: string) =>
  new OverruleError(
    code === "not_qualified" || code === "own_evidence" ? 403 : 409,
    code,
    `Lesson ${row.id} ${problem}`,
    field,
  );

/**
 * New decisions may have changed the replay since the reviewer read it. Refuses the approval if it
 * got worse.
 */
function requireReplayNoWorse(row: VersionRow, { summary }: Replayed, seen: Seen["replay"], acceptThin: boolean) {
  const figures = `it ${describeReplay(summary)}. ${summary.notes[0]}`;
  if (summary.verdict === "fail")
    throw refusal(
      row,
      "replay_failed",
      `${summary.recurrence ? "" : "fails its replay and "}cannot be approved: ${figures}`,
    );
  if (summary.broken > seen.broken)
    throw lessonChangedError(row.id, `its replay broke ${seen.broken}, now ${summary.broken}`);
  if (VERDICTS.indexOf(summary.verdict) < VERDICTS.indexOf(seen.verdict))
    throw lessonChangedError(row.id, `its verdict was ${seen.verdict}, now ${summary.verdict}`);
  if (summary.verdict === "thin" && !acceptThin)
    throw refusal(row, "thin", `is thin: ${figures} Approving it needs a confirmation.`, "acceptThin");
}

/** Approvals take turns on the tenant's lock, so of two reviewers who approve opposite lessons, the second is refused. */
function requireNoContradiction(trial: Trial, row: VersionRow, batch: readonly { row: VersionRow }[]) {
  const alongside = batch.map((one) => one.row).filter(({ kind }) => kind === row.kind);
  const staying = trial.versions.filter(
    ({ id, status }) => status === "active" && !alongside.some((one) => one.id === id),
  );
  const [other] = contradictedBy(trial, asVersion(row), [...staying, ...alongside]);
  if (!other) return;
  const remedy = staying.includes(other) ? "Withdraw that one first" : "Approve only one of them";
  throw refusal(row, "contradiction", `contradicts ${titled(trial, other)}. ${remedy}, or narrow the note.`);
}

function requireFitReviewer(
  { caller }: Context,
  { history }: Trial,
  row: VersionRow,
  { evidence }: Replayed,
  reviewer: string,
  vouched: boolean,
) {
  if (history.kind.impact !== "high") return;
  if (!isQualified(caller, row.kind, vouched))
    throw refusal(
      row,
      "not_qualified",
      `is of the high-impact kind "${row.kind}", and needs a reviewer who is qualified for that.`,
      "qualified",
    );
  const sources = evidence.length > 0 ? Array.from(evidence, (one) => history.about(one).actor) : [row.writtenBy];
  if (sources.every((source) => source === reviewer))
    throw refusal(
      row,
      "own_evidence",
      "rests on your word alone, and its kind is high-impact. Ask another qualified reviewer.",
    );
}

/** A retry is idempotent. A gate that has been flagged again needs a new renewal. */
const isOwnApproval = (row: VersionRow, seen: Seen, reviewer: string, isInQuestion: boolean) =>
  row.status === "active" &&
  isRepeat(row, reviewer, ACTIVATIONS[seen.status]) &&
  !(seen.status === "active" && isInQuestion);

/** Makes versions active, all or none. Each is guarded and replayed again, against what was active before the batch. */
export function approve(outer: Context, { lessons, acceptThin, as, qualified }: Approval) {
  return changingLessons(outer, async (context) => {
    const reviewer = await requireReviewer(context, as);
    const specAt = await kindVersions(context);
    const trials = new Map<string, Trial>();
    const checked = new Map<
      string,
      { row: VersionRow; cause: string; seen: Seen["replay"]; trial: Trial; isRevision: boolean }
    >();
    const named = new Map<string, VersionRow>();

    for (const seen of lessons) {
      const row = await requireVersion(context, seen);
      if ((named.get(row.id) ?? row).version !== row.version)
        throw refusal(row, "two_versions", "is named in two versions. Only one can be active.", "lessons");
      named.set(row.id, row);
      const isInQuestion = !!row.doubt || (await unseenChoices(context, specAt, row)).length > 0;
      if (isOwnApproval(row, seen, reviewer, isInQuestion)) continue;
      if (row.status !== seen.status) await requireVersion(context, seen, seen.status);
      await requireState(context, row.id, seen.state);
      const cause = ACTIVATIONS[row.status];
      if (!cause) throw refusal(row, "lesson_rejected", "was rejected in this version. Edit it, to propose it again.");
      if (row.status === "active" && !isInQuestion)
        throw refusal(row, "already_active", "is active in this version already.");
      const trial = trials.get(row.kind) ?? (await trialFor(context, row.kind));
      trials.set(row.kind, trial);

      const replayed = replayOn(trial, row);
      const block = blockOn(trial, row.content, row.wording, replayed.added.fixed);
      if (block) throw refusal(row, "blocked", `is blocked. ${block.message}`);
      const change = incompatibilityOf(specAt(row.kind, row.kindVersion), specAt(row.kind), row.content);
      if (change) throw refusal(row, "kind_changed", `no longer fits its kind. ${change} Edit it first.`);
      requireNoContradiction(trial, row, [...checked.values()]);
      requireReplayNoWorse(row, replayed, seen.replay, acceptThin);
      requireFitReviewer(context, trial, row, replayed.added, reviewer, qualified);
      await saveReplay(context, row, "approval", trial.history, replayed);
      checked.set(row.id, { row, cause, seen: seen.replay, trial, isRevision: replayed.summary.comparedWith !== null });
    }

    for (const { row, cause, seen, trial } of checked.values()) {
      for (const other of trial.versions) {
        const isReplaced = other.id === row.id && other.version !== row.version && IN_FORCE.includes(other.status);
        if (isReplaced)
          await setStatus(context, other, "retired", other.version < row.version ? "revised" : "rolled_back", reviewer);
      }
      const { level, scope } = row.content;
      await setStatus(context, row, "active", cause, reviewer, {
        ...seen,
        level,
        scope: scope.type,
        kindVersion: trial.kind.version,
        lawful: "confirmed",
      });
    }
    // A revision's evidence was only its gain over the previous version. Once active, its evidence
    // is everything that it fixes.
    for (const { row, trial, isRevision } of checked.values()) {
      if (!isRevision) continue;
      const versions = trial.versions.map((one) => (one.id === row.id && one.version === row.version ? row : one));
      await saveReplay(context, row, "refresh", trial.history, replayOn({ ...trial, versions }, row));
    }
    for (const kind of trials.keys()) await context.jobs.enqueue(context.db, kind);
    return [...named.values()];
  });
}
