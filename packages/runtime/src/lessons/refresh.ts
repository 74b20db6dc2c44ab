import { DAY_MS, type History, type KindSpec, type Replay, type Replayed, staleAfterDays } from "@overrule/core";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { dropSettled } from "../flags/raise.ts";
import { currentKind, currentKinds } from "../kinds/kinds.ts";
import { settleCalls } from "../traces/agent-calls.ts";
import { recheckHints } from "../undeclared/hints.ts";
import { hasLostLastCorrection, hasTooLittleEvidence } from "./lost-evidence.ts";
import { hasUnreviewedMutes } from "./mutes.ts";
import { isStillRepeated } from "./repeats.ts";
import { saveReplay, setEvidence } from "./replays.ts";
import { inShortTransactions } from "./short-transactions.ts";
import { replayOn, type Trial } from "./trial.ts";
import { keyOf } from "./version-key.ts";
import { setStatus, updateVersion, type VersionRow } from "./versions.ts";

const MIN_COUNTEREXAMPLES = 3;

const isFailing = ({ summary, turnedAgainstAt }: Replayed) =>
  turnedAgainstAt !== undefined || (summary.verdict === "fail" && summary.broken >= MIN_COUNTEREXAMPLES);

export const staleAt = (kind: KindSpec, { confirmedAt, changedAt }: VersionRow) =>
  new Date((confirmedAt ?? changedAt).getTime() + staleAfterDays(kind) * DAY_MS);

async function complaintAbout(context: Context, row: VersionRow) {
  if (await hasUnreviewedMutes(context, row)) return "muted";
  return (await isStillRepeated(context, row)) ? "repeated" : null;
}

/**
 * Removes an active version from recall if recent decisions contradict it or none confirms it. A
 * gate is only flagged.
 */
async function decay(context: Context, history: History, row: VersionRow, replayed: Replayed, last?: Replay) {
  const { now } = context;
  const { kind } = history;
  const confirmed = Math.min(replayed.confirmedAt ?? 0, now.getTime());
  if (confirmed > (row.confirmedAt?.getTime() ?? 0))
    await updateVersion(context, row, { confirmedAt: new Date(confirmed) });

  const lapse = isFailing(replayed) ? "counterexamples" : staleAt(kind, row) <= now ? "unconfirmed" : null;
  const isUnsupported =
    row.doubt === "no_evidence" ? replayed.summary.corrections === 0 : hasLostLastCorrection(last, replayed.summary);
  const doubt = lapse ?? (isUnsupported ? "no_evidence" : await complaintAbout(context, row));
  if (doubt === row.doubt) return;
  const turn = replayed.turnedAgainstAt;
  await updateVersion(context, row, { turnedAt: turn === undefined ? null : new Date(history.timeOf(turn)) });
  if (lapse && row.content.level !== "gate") {
    await setStatus(context, row, lapse === "unconfirmed" ? "stale" : "suspended", lapse, null);
    await context.jobs.enqueue(context.db, row.kind);
    return;
  }
  await setDoubt(context, row, doubt);
}

/**
 * Rejects a distiller's proposal that now fails its replay or has lost its evidence, to keep the
 * inbox clear.
 */
async function rejectIfObsolete(context: Context, trial: Trial, row: VersionRow, replayed: Replayed, last?: Replay) {
  if (row.origin !== "distiller") return;
  // A contradiction is for a reviewer to settle.
  if (last?.verdict !== "fail" && replayed.summary.verdict === "fail" && !replayed.summary.contradicts) {
    await setStatus(context, row, "rejected", "counterexamples", null);
  } else if (hasTooLittleEvidence(trial, row.content, last, replayed)) {
    await setStatus(context, row, "rejected", "evidence_withdrawn", null);
    // Nobody declined it, so the corrections that are left are open again.
    await setEvidence(context, row, []);
  }
}

/** Sets or clears an active version's flag. The version stays active either way. */
export async function setDoubt(context: Context, row: VersionRow, doubt: VersionRow["doubt"]) {
  await updateVersion(context, row, { doubt });
  await record(context, doubt ? "lesson.flagged" : "lesson.cleared", {
    lesson: row.id,
    version: row.version,
    cause: doubt,
  });
}

/** Replays a kind's lessons on the newest decisions, and lets the active ones decay. */
export async function refresh(outer: Context, kind: string) {
  await settleCalls(outer, (await currentKind(outer, kind)).spec);
  const done = new Set<string>();
  let queue: { trial: Trial; rows: VersionRow[] } | undefined;
  // Active versions go first, because proposals are replayed against those that stay active.
  const waitingIn = ({ versions }: Trial) =>
    ["active", "proposed", "stale"].flatMap((status) =>
      versions.filter((row) => row.status === status && !done.has(keyOf(row))),
    );

  await inShortTransactions(outer, kind, async (context, trial) => {
    if (queue?.trial !== trial) queue = { trial, rows: waitingIn(trial) };
    const row = queue.rows.shift();
    if (!row) {
      await dropSettled(context, trial);
      await recheckHints(context, trial);
      return false;
    }
    const replayed = replayOn(trial, row);
    const last = await saveReplay(context, row, "refresh", trial.history, replayed);
    if (row.status === "proposed") await rejectIfObsolete(context, trial, row, replayed, last);
    if (row.status === "active") await decay(context, trial.history, row, replayed, last);
    done.add(keyOf(row));
    return true;
  });
}

/** Refreshes every kind, including those with no new decisions. */
export async function recheck(context: Context) {
  for (const { spec } of await currentKinds(context)) await refresh(context, spec.name);
}
