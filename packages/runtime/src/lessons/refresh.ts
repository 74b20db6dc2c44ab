import { DAY_MS, type History, type KindSpec, type Replayed, staleAfterDays } from "@overrule/core";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { dropSettled } from "../flags/raise.ts";
import { currentKinds } from "../kinds/kinds.ts";
import { recheckHints } from "../undeclared/hints.ts";
import { saveReplay } from "./replays.ts";
import { replayOn, trialFor } from "./trial.ts";
import { amend, changingLessons, setStatus, type VersionRow } from "./versions.ts";

const FEWEST_COUNTEREXAMPLES = 3;

const isFailing = ({ summary, turnedAgainstAt }: Replayed) =>
  turnedAgainstAt !== undefined || (summary.verdict === "fail" && summary.broken >= FEWEST_COUNTEREXAMPLES);

export const staleAt = (kind: KindSpec, { confirmedAt, changedAt }: VersionRow) =>
  new Date((confirmedAt ?? changedAt).getTime() + staleAfterDays(kind) * DAY_MS);

/** An active version that people have turned against, or that nobody confirms, leaves recall. A gate is only flagged. */
async function decay(context: Context, history: History, row: VersionRow, replayed: Replayed) {
  const { now } = context;
  const { kind } = history;
  const confirmed = Math.min(replayed.confirmedAt ?? 0, now.getTime());
  if (confirmed > (row.confirmedAt?.getTime() ?? 0)) await amend(context, row, { confirmedAt: new Date(confirmed) });

  const doubt = isFailing(replayed) ? "counterexamples" : staleAt(kind, row) <= now ? "unconfirmed" : null;
  // Raised by whoever takes the last evidence away, since a lesson may also be approved with none.
  const stillHeld = row.doubt === "no_evidence" && replayed.summary.corrections === 0 ? row.doubt : null;
  if ((doubt ?? stillHeld) === row.doubt) return;
  const turn = replayed.turnedAgainstAt;
  await amend(context, row, { turnedAt: turn === undefined ? null : new Date(history.timeOf(turn)) });
  if (doubt && row.content.level !== "gate") {
    await setStatus(context, row, doubt === "unconfirmed" ? "stale" : "suspended", doubt, null);
    await context.jobs.enqueue(context.db, row.kind);
    return;
  }
  await setDoubt(context, row, doubt);
}

/** Flags an active version, or clears its flag. It holds either way. */
export async function setDoubt(context: Context, row: VersionRow, doubt: VersionRow["doubt"]) {
  await amend(context, row, { doubt });
  await record(context, doubt ? "lesson.flagged" : "lesson.cleared", {
    lesson: row.id,
    version: row.version,
    cause: doubt,
  });
}

/** Replays a kind's lessons on the newest decisions, and lets the active ones decay. */
export function refresh(outer: Context, kind: string) {
  return changingLessons(outer, async (context) => {
    const trial = await trialFor(context, kind);
    for (const status of ["active", "proposed", "stale"]) {
      for (const row of trial.versions.filter((version) => version.status === status)) {
        const replayed = replayOn(trial, row);
        const last = await saveReplay(context, row, "refresh", trial.history, replayed);
        // Nobody can approve it any more, so it would only clutter the inbox.
        const isOvertaken =
          row.origin === "distiller" && last?.verdict !== "fail" && replayed.summary.verdict === "fail";
        if (status === "proposed" && isOvertaken) await setStatus(context, row, "rejected", "counterexamples", null);
        if (status === "active") await decay(context, trial.history, row, replayed);
      }
    }
    await dropSettled(context, trial);
    await recheckHints(context, trial);
  });
}

/** Refreshes every kind, also those for which no decision has come. */
export async function recheck(context: Context) {
  for (const { spec } of await currentKinds(context)) await refresh(context, spec.name);
}
