import { MAX_ANSWER_LENGTH } from "@overrule/core";
import { evidence } from "@overrule/db";
import { redact } from "@overrule/language/redact";
import { and, eq } from "drizzle-orm";
import type { Handlers } from "../../context.ts";
import { ofVersion } from "../../lessons/replays.ts";
import { changingLessons, clearComparisons, requireVersion } from "../../lessons/versions.ts";

/** A model may write NUL or half a character, which the database refuses. */
const redacted = (answer: string) =>
  redact(answer.replace(/[\0\p{Surrogate}]/gu, "\uFFFD"), [])
    .slice(0, MAX_ANSWER_LENGTH)
    .replace(/\p{Surrogate}$/u, "");

export const comparisonRoutes: Handlers<`lessons/${string}/comparisons`> = {
  "POST /v1/lessons/{id}/versions/{version}/comparisons": (outer, { comparisons, ...ref }) =>
    changingLessons(outer, async (context) => {
      // It may have been decided, or its words erased, while the model was answering.
      const row = await requireVersion(context, ref);
      if (row.status !== "proposed" || !row.content.note?.text) return { stored: 0 };
      await clearComparisons(context, row);
      let stored = 0;
      for (const { trace, judged, ...answers } of comparisons) {
        const updated = await context.db
          .update(evidence)
          .set({ comparison: { without: redacted(answers.without), with: redacted(answers.with), judged } })
          .where(and(ofVersion(evidence, context.tenant, row), eq(evidence.traceId, trace)))
          .returning({ trace: evidence.traceId });
        stored += updated.length;
      }
      return { stored };
    }),
};
