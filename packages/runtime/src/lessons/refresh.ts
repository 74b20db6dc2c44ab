import { replay } from "@overrule/core";
import type { Context } from "../context.ts";
import { decisionsOf } from "../traces/decisions.ts";
import { saveReplay } from "./replays.ts";
import { asVersion, changingLessons, findVersions } from "./versions.ts";

/** Replays a kind's proposed and active lessons again, so that their figures include the newest decisions. */
export function refreshReplays(outer: Context, kind: string) {
  return changingLessons(outer, async (context) => {
    const live = (await findVersions(context, { kind })).filter(
      ({ status }) => status === "proposed" || status === "active",
    );
    if (live.length === 0) return;
    const active = live.filter(({ status }) => status === "active").map(asVersion);
    const decisions = await decisionsOf(context, kind);
    for (const row of live) await saveReplay(context, row, replay(asVersion(row), active, decisions));
  });
}
