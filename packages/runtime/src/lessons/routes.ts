import type { Handlers } from "../context.ts";
import { viewTracesById } from "../traces/view.ts";
import { forget } from "./forget.ts";
import { propose } from "./propose.ts";
import { evidenceIds } from "./replays.ts";
import { approve, end } from "./review.ts";
import { replayOn, trialFor } from "./trial.ts";
import { findVersions, requireVersion } from "./versions.ts";
import { viewLesson, viewLessons } from "./view.ts";

const TRACES_SHOWN = 20;

export const lessonRoutes: Handlers<"lessons"> = {
  "GET /v1/lessons": async (context, filter) => ({
    lessons: await viewLessons(context, await findVersions(context, filter)),
  }),

  "GET /v1/lessons/{id}/versions/{version}": async (context, ref) => {
    const row = await requireVersion(context, ref);
    const trial = await trialFor(context, row.kind);
    const { history } = trial;
    const newest = (rows: number[]) =>
      viewTracesById(context, row.kind, rows.sort(history.byTime).slice(-TRACES_SHOWN).map(history.idOf));
    const isLive = row.status === "proposed" || row.status === "active" || row.status === "suspended";
    return {
      lesson: await viewLesson(context, row),
      kind: trial.kind.spec,
      evidence: await newest([...(await evidenceIds(context, row))].flatMap((id) => history.rowOf(id) ?? [])),
      broken: await newest(isLive ? [...replayOn(trial, row).broken] : []),
    };
  },

  "POST /v1/lessons": async (context, input) => {
    const { outcome, row } = await propose(context, input);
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
