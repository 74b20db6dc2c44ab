import { describeReplay, OverruleError, type ParsedInput, type VersionRef } from "@overrule/core";
import type { Context } from "../context.ts";
import { enrolOne } from "../privacy/people.ts";
import { saveReplay } from "./replays.ts";
import { blockOn, previousOf, replayOn, requireFit, type Trial, trialFor } from "./trial.ts";
import { changingLessons, requireVersion, setStatus, type VersionRow } from "./versions.ts";

/** The signed-in person, or the one that a key says it acts for. */
export async function reviewerOf(context: Context, as: string | undefined) {
  const { session } = context.caller;
  if (session) return enrolOne(context, { hostId: session.person, name: session.name });
  return as === undefined ? null : enrolOne(context, { hostId: as });
}

/** The kind and the decisions may have changed since the proposal, so the guards and the replay run again. */
function requireApprovable(trial: Trial, row: VersionRow, acceptThin: boolean) {
  requireFit(trial, row.content);
  const replayed = replayOn(trial, row);
  const block = blockOn(trial, row.content, row.wording, replayed.fixed);
  if (block) throw new OverruleError(409, "blocked", `Lesson ${row.id} is blocked. ${block.message}`);

  const { verdict, notes } = replayed.summary;
  const figures = `it ${describeReplay(replayed.summary)}. ${notes[0]}`;
  if (verdict === "fail")
    throw new OverruleError(
      409,
      "replay_failed",
      `Lesson ${row.id} fails its replay and cannot be approved: ${figures}`,
    );
  if (verdict === "thin" && !acceptThin) {
    throw new OverruleError(
      409,
      "thin",
      `Lesson ${row.id} is thin: ${figures} Approving it needs a confirmation.`,
      "acceptThin",
    );
  }
  return replayed;
}

/** Makes proposed versions active, all or none. Each is replayed against what was active before the batch. */
export function approve(outer: Context, { lessons, acceptThin, as }: ParsedInput<"POST /v1/lessons/approve">) {
  return changingLessons(outer, async (context) => {
    const reviewer = await reviewerOf(context, as);
    if (!reviewer)
      throw new OverruleError(
        422,
        "no_person",
        "as: only a person makes a lesson active. Name the one who approves.",
        "as",
      );

    const rows: VersionRow[] = [];
    for (const ref of lessons) {
      if (!rows.some(({ id }) => id === ref.id)) rows.push(await requireVersion(context, ref, "proposed"));
    }
    for (const name of new Set(rows.map((row) => row.kind))) {
      const trial = await trialFor(context, name);
      for (const row of rows.filter(({ kind }) => kind === name)) {
        await saveReplay(context, row, "approval", trial.history, requireApprovable(trial, row, acceptThin));
        const previous = previousOf(trial, row);
        if (previous) await setStatus(context, previous, "retired", "revised", reviewer);
      }
      await context.jobs.enqueue(context.db, name);
    }

    const approved: VersionRow[] = [];
    for (const row of rows) approved.push(await setStatus(context, row, "active", "approved", reviewer));
    return approved;
  });
}

const ENDINGS = {
  reject: { from: "proposed", to: "rejected", cause: "rejected" },
  withdraw: { from: "active", to: "retired", cause: "withdrawn" },
  suspend: { from: "active", to: "suspended", cause: "forgotten" },
} as const;

/** Stopping a lesson needs no approval, and no named person. */
export function end(outer: Context, how: keyof typeof ENDINGS, input: VersionRef & { as?: string }) {
  const { from, to, cause } = ENDINGS[how];
  return changingLessons(outer, async (context) => {
    const row = await requireVersion(context, input, from);
    await context.jobs.enqueue(context.db, row.kind);
    return setStatus(context, row, to, cause, await reviewerOf(context, input.as));
  });
}
