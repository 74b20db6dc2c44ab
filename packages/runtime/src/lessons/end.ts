import type { Grounds, VersionRef } from "@overrule/core";
import { reviewerOf } from "../access/reviewer.ts";
import type { Context } from "../context.ts";
import { replayContradicted } from "./cited-replays.ts";
import { isRepeat, requireState } from "./state.ts";
import { changingLessons, IN_FORCE, requireVersion, setStatus } from "./versions.ts";

const ENDINGS = {
  reject: { from: ["proposed"], to: "rejected", cause: "rejected" },
  withdraw: { from: IN_FORCE, to: "retired", cause: "withdrawn" },
  suspend: { from: ["active"], to: "suspended", cause: "forgotten" },
} as const;

type Ending = VersionRef & { as?: string; why?: Grounds; ifState?: string };

/** Stopping a lesson needs no approval, and no named person. */
export function end(outer: Context, how: keyof typeof ENDINGS, input: Ending) {
  const { from, to, cause } = ENDINGS[how];
  return changingLessons(outer, async (context) => {
    const reviewer = await reviewerOf(context, input.as);
    const stored = await requireVersion(context, input);
    if (isRepeat(stored, reviewer, cause)) return stored;
    const row = await requireVersion(context, input, ...from);
    await requireState(context, row.id, input.ifState);
    await context.jobs.enqueue(context.db, row.kind);
    await setStatus(context, row, to, cause, reviewer, input.why && { why: input.why });
    await replayContradicted(context, row);
    return row;
  });
}
