import { replay } from "@overrule/core";
import { traces } from "@overrule/db";
import { and, desc, eq, inArray } from "drizzle-orm";
import type { Context, Handlers } from "../context.ts";
import { decisionsOf } from "../traces/decisions.ts";
import { viewTraces } from "../traces/view.ts";
import { forget } from "./forget.ts";
import { propose } from "./propose.ts";
import { approve, end } from "./review.ts";
import { activeVersions, asVersion, findVersions, requireVersion, type VersionRow } from "./versions.ts";
import { kindOfVersion, newestEvidence, viewLesson, viewLessons } from "./view.ts";

const TRACES_SHOWN = 20;

async function newestBroken(context: Context, row: VersionRow) {
  const { outcomes } = replay(
    asVersion(row),
    await activeVersions(context, row.kind),
    await decisionsOf(context, row.kind),
  );
  const ids = outcomes.broken.slice(-TRACES_SHOWN).map(({ id }) => id);
  return context.db
    .select()
    .from(traces)
    .where(and(eq(traces.tenant, context.tenant), eq(traces.kind, row.kind), inArray(traces.id, ids)))
    .orderBy(desc(traces.decidedAt));
}

export const lessonRoutes: Handlers<"lessons"> = {
  "GET /v1/lessons": async (context, filter) => ({
    lessons: await viewLessons(context, await findVersions(context, filter)),
  }),

  "GET /v1/lessons/{id}/versions/{version}": async (context, ref) => {
    const row = await requireVersion(context, ref);
    return {
      lesson: await viewLesson(context, row),
      kind: await kindOfVersion(context, row),
      evidence: await viewTraces(context, await newestEvidence(context, row, TRACES_SHOWN)),
      broken: await viewTraces(context, await newestBroken(context, row)),
    };
  },

  "POST /v1/lessons": async (context, { kind, lesson }) => {
    const { outcome, row } = await propose(context, kind, lesson);
    return { outcome, lesson: await viewLesson(context, row) };
  },

  "POST /v1/lessons/approve": async (context, input) => ({
    lessons: await viewLessons(context, await approve(context, input)),
  }),

  "POST /v1/lessons/{id}/versions/{version}/reject": async (context, input) =>
    viewLesson(context, await end(context, "reject", input)),

  "POST /v1/lessons/{id}/versions/{version}/withdraw": async (context, input) =>
    viewLesson(context, await end(context, "withdraw", input)),

  "POST /v1/lessons/{id}/versions/{version}/forget": forget,
};
