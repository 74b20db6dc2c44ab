import { isDeepStrictEqual } from "node:util";
import { type Block, type Draft, OverruleError, type ParsedInput, type Replayed, type Wording } from "@overrule/core";
import { lessonVersions } from "@overrule/db";
import { countDistinct, eq } from "drizzle-orm";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { raiseBlocked } from "../flags/raise.ts";
import { redact } from "../traces/redact.ts";
import { evidenceIds, saveReplay } from "./replays.ts";
import { blockOn, replayOn, requireFit, type Trial, trialFor } from "./trial.ts";
import { changingLessons, setStatus, type VersionRow } from "./versions.ts";

type Outcome = { outcome: "proposed" | "known"; row: VersionRow };

/** Guards and replays a draft, and stores it as proposed. What is known already changes nothing, so a job may run twice. */
export async function propose(outer: Context, input: ParsedInput<"POST /v1/lessons">): Promise<Outcome> {
  const result = await changingLessons(outer, async (context): Promise<Outcome | Block> => {
    const trial = await trialFor(context, input.kind);
    const row = await rowFor(context, trial, input);
    requireFit(trial, row.content);
    const replayed = replayOn(trial, row);

    const block = blockOn(trial, row.content, row.wording, replayed.fixed);
    if (block) {
      await raiseBlocked(context, trial.history, block, replayed.fixed);
      return block;
    }
    const known = await alreadyKnown(context, trial, row, replayed);
    if (known) return { outcome: "known", row: known };

    for (const pending of supersededBy(trial, row, replayed))
      await setStatus(context, pending, "rejected", "superseded", null);
    await context.db.insert(lessonVersions).values(row);
    await saveReplay(context, row, "proposal", trial.history, replayed);
    await record(context, "lesson.proposed", {
      lesson: row.id,
      version: row.version,
      verdict: replayed.summary.verdict,
    });
    return { outcome: "proposed", row };
  });
  // Thrown out here, so that the record of the block is committed.
  if ("cause" in result) throw new OverruleError(422, "blocked", `The lesson is blocked. ${result.message}`, "lesson");
  return result;
}

async function rowFor(
  { db, tenant, now }: Context,
  trial: Trial,
  input: ParsedInput<"POST /v1/lessons">,
): Promise<VersionRow> {
  const { kind, lesson, wording, revises } = input;
  const requireLesson = (id: string, field: string) => {
    const latest = trial.versions.findLast((row) => row.id === id);
    if (!latest)
      throw new OverruleError(422, "unknown_lesson", `${field}: the kind "${kind}" has no lesson ${id}.`, field);
    return latest;
  };
  for (const id of lesson.overrides) requireLesson(id, "lesson.overrides");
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
    tenant,
    id: revises ?? `L${lessons + 1}`,
    version: revises === undefined ? 1 : requireLesson(revises, "revises").version + 1,
    kind,
    kindVersion: trial.kind.version,
    content: lesson,
    wording: wording ? redacted(wording) : null,
    status: "proposed",
    cause: null,
    proposedAt: now,
    changedAt: now,
    changedBy: null,
  };
}

const adviceOf = ({ action, avoid, steps }: Draft) => [action, avoid, action.decision === null && steps];
const advisesAlike = (a: VersionRow, b: VersionRow) => isDeepStrictEqual(adviceOf(a.content), adviceOf(b.content));
const TURNED_DOWN = ["rejected", "withdrawn", "forgotten"];

/** The same lesson, pending or active; or one with the same advice that a reviewer turned down on the same evidence. */
async function alreadyKnown(context: Context, { versions, history }: Trial, draft: VersionRow, { evidence }: Replayed) {
  for (const row of versions) {
    if (row.status === "proposed" || row.status === "active") {
      if (isDeepStrictEqual(row.content, draft.content)) return row;
    } else if (evidence.length > 0 && TURNED_DOWN.includes(row.cause ?? "") && advisesAlike(row, draft)) {
      const seen = await evidenceIds(context, row);
      if (evidence.every((one) => seen.has(history.idOf(one)))) return row;
    }
  }
}

/** The lesson's own pending version, and other pending lessons that do not pass and fix nothing that this one does not. */
function supersededBy(trial: Trial, draft: VersionRow, { evidence, summary }: Replayed) {
  const covered = new Set(evidence);
  return trial.versions.filter((row) => {
    if (row.status !== "proposed") return false;
    if (row.id === draft.id) return true;
    if (summary.verdict !== "pass" || !advisesAlike(row, draft)) return false;
    const theirs = replayOn(trial, row);
    return (
      theirs.summary.verdict !== "pass" &&
      theirs.evidence.length > 0 &&
      theirs.evidence.every((one) => covered.has(one))
    );
  });
}
