import type { Replayed } from "@overrule/core";
import type { Context } from "../context.ts";
import { dropSettled } from "../flags/raise.ts";
import { saveReplay } from "./replays.ts";
import { replayOn, trialFor } from "./trial.ts";
import { changingLessons, setStatus } from "./versions.ts";

const FEWEST_COUNTEREXAMPLES = 3;

const isFailing = ({ summary, turnedAgainstAt }: Replayed) =>
  turnedAgainstAt !== undefined || (summary.verdict === "fail" && summary.broken >= FEWEST_COUNTEREXAMPLES);

/** Replays a kind's active and proposed lessons on the newest decisions. One that people have turned against is suspended. */
export function refresh(outer: Context, kind: string) {
  return changingLessons(outer, async (context) => {
    const trial = await trialFor(context, kind);
    for (const status of ["active", "proposed"]) {
      for (const row of trial.versions.filter((version) => version.status === status)) {
        const replayed = replayOn(trial, row);
        await saveReplay(context, row, "refresh", trial.history, replayed);
        if (status === "active" && isFailing(replayed))
          Object.assign(row, await setStatus(context, row, "suspended", "counterexamples", null));
      }
    }
    await dropSettled(context, trial);
  });
}
