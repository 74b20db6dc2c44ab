import type { ParsedInput } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { reviewerOf } from "../access/reviewer.ts";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { announceChange } from "../recall/announce.ts";
import { requireState } from "./state.ts";
import { changingLessons, requireVersion, updateVersion } from "./versions.ts";

export function setHoldout(
  outer: Context,
  { share, as, ifState, ...ref }: ParsedInput<"POST /v1/lessons/{id}/versions/{version}/holdout">,
) {
  return changingLessons(outer, async (context) => {
    const row = await requireVersion(context, ref, "active");
    const { level } = row.content;
    if (level !== "advise")
      throw new OverruleError(
        409,
        "not_advice",
        `Lesson ${row.id} is at the level ${level}. Only advice may be held out.`,
      );
    if (row.holdoutShare === share) return row;
    await requireState(context, row.id, ifState);
    await record(
      context,
      "lesson.holdout",
      { lesson: row.id, version: row.version, share },
      await reviewerOf(context, as),
    );
    await announceChange(context);
    return updateVersion(context, row, { holdoutShare: share });
  });
}
