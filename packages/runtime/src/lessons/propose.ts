import type { ParsedInput } from "@overrule/client";
import { type Block, OverruleError } from "@overrule/core";
import { lessonVersions } from "@overrule/db";
import { reviewerOf } from "../access/reviewer.ts";
import { hasRole } from "../access/roles.ts";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { raiseBlocked } from "../flags/raise.ts";
import { erasableTextOf, handlerOf, storedContentOf } from "../forms/index.ts";
import { requireNoErasureSince } from "../privacy/lessons.ts";
import { quotableWording } from "../privacy/quote.ts";
import { addEvidence, replayContradicted } from "./cited-replays.ts";
import { prepareDraft } from "./draft.ts";
import { findDuplicate, supersededBy } from "./duplicates.ts";
import { lastLessonNumber } from "./ids.ts";
import { saveReplay, setEvidence } from "./replays.ts";
import { requireState } from "./state.ts";
import { blockOn, prepareReplays, replayOn, type Trial, trialOfDraft } from "./trial.ts";
import { changingLessons, lessonChangedError, setStatus, type VersionRow } from "./versions.ts";

/**
 * `isStriking` marks the removal of table rows, which only a reviewer does, and which needs no
 * reviewer's name. `newId` is an unused id for a new lesson, which a push takes from its file.
 */
type Proposal = ParsedInput<"POST /v1/lessons"> & { isStriking?: boolean; newId?: string };
type Outcome = { outcome: "proposed" | "known"; row: VersionRow };

/**
 * Guards and replays a draft, and stores it as proposed. A duplicate changes nothing, so a job can
 * safely run twice.
 */
export async function propose(outer: Context, input: Proposal): Promise<Outcome> {
  const result = await changingLessons(outer, async (context): Promise<Outcome | Block> => {
    await requireNoErasureSince(context, input);
    const trial = await trialOfDraft(context, input);
    const row = await rowFor(context, trial, input);
    if (row.origin === "distiller") await prepareReplays(trial);
    const replayed = replayOn(trial, row);

    const handler = handlerOf(row.content);
    const block = blockOn(trial, row.content, row.wording, replayed.fixed);
    if (block) {
      // A reviewer gets the error in the response, so only the distiller's blocked drafts raise a
      // flag.
      if (row.origin === "distiller") await raiseBlocked(context, trial.history, block, replayed.fixed);
      return block;
    }
    const known = await findDuplicate(context, trial, row, replayed);
    if (known) {
      const pending = trial.versions.filter(({ id, status }) => id === known.id && status === "proposed");
      if (handler.citesEvidence)
        for (const one of [known, ...pending]) await addEvidence(context, trial, one, input.evidence);
      return { outcome: "known", row: known };
    }
    const tooRare = row.origin === "distiller" && handler.blockOnLearned?.(replayed.summary);
    if (tooRare) return tooRare;

    for (const pending of await supersededBy(context, trial, row, replayed)) {
      await setStatus(context, pending, "rejected", "superseded", row.writtenBy);
      if (handlerOf(pending.content).dropsSupersededEvidence) await setEvidence(context, pending, []);
    }
    const proposer = row.writtenBy;
    row.writtenBy ??= handler.authorOf?.(trial.history, row.content, replayed.evidence) ?? null;
    await context.db.insert(lessonVersions).values({ ...row, content: storedContentOf(row.content) });
    await handler.save?.(context, row);
    await saveReplay(context, row, "proposal", trial.history, replayed);
    await replayContradicted(context, row);
    await record(
      context,
      "lesson.proposed",
      {
        lesson: row.id,
        version: row.version,
        verdict: replayed.summary.verdict,
      },
      proposer,
    );
    return { outcome: "proposed", row };
  });
  // Thrown outside the transaction, so that the record of the block is committed.
  if ("cause" in result) throw new OverruleError(422, "blocked", `The lesson is blocked. ${result.message}`, "lesson");
  return result;
}

/** Refuses an edit if the lesson has changed since its author loaded it. */
async function requireUnchanged(context: Context, trial: Trial, { revises, latest, replaces, ifState }: Proposal) {
  if (revises === undefined) return;
  const versions = trial.versions.filter(({ id }) => id === revises);
  const newest = versions.at(-1)?.version;
  if (latest !== undefined && latest !== newest) throw lessonChangedError(revises, `version ${latest}, now ${newest}`);
  await requireState(context, revises, ifState);
  const waiting = versions.find(({ status }) => status === "proposed")?.version ?? null;
  if (replaces === undefined || replaces === waiting) return;
  const change = waiting ? `version ${waiting} waits for approval` : `version ${replaces} no longer waits for approval`;
  throw lessonChangedError(revises, change);
}

async function rowFor(context: Context, trial: Trial, input: Proposal): Promise<VersionRow> {
  const { tenant, now, caller } = context;
  const { kind, wording, revises, as, isStriking } = input;
  // An admin key can act as a distiller or a reviewer. It counts as a reviewer when it names a
  // person.
  const isByReviewer =
    hasRole(caller, ["reviewer"]) &&
    (caller.session !== undefined || as !== undefined || isStriking || !hasRole(caller, ["distiller"]));
  const placed = await prepareDraft(context, trial, input, isByReviewer);
  await requireUnchanged(context, trial, input);

  return {
    ...placed,
    tenant,
    id: revises ?? input.newId ?? `L${(await lastLessonNumber(context)) + 1}`,
    kind,
    kindVersion: trial.kind.version,
    wording: wording ? quotableWording(trial.kind.spec, placed.content, wording) : null,
    erasableText: erasableTextOf(placed.content),
    cause: null,
    writtenBy: isByReviewer ? await reviewerOf(context, as) : null,
    holdoutShare: 0,
    confirmedAt: null,
    turnedAt: null,
    doubt: null,
    proposedAt: now,
    changedAt: now,
    changedBy: null,
  };
}
