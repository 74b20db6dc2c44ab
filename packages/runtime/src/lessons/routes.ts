import {
  type Draft,
  derivedAmong,
  describeReplay,
  type Lesson,
  namesRead,
  type Rows,
  sentencesOf,
  type VersionRef,
} from "@overrule/core";
import type { Context, Handlers } from "../context.ts";
import { comparisonRoutes } from "../forms/note/comparisons.ts";
import { viewTracesById } from "../traces/view.ts";
import { approve } from "./approve.ts";
import { cautionsOn } from "./cautions.ts";
import { prepareDraft } from "./draft.ts";
import { end } from "./end.ts";
import { forget, unmute } from "./forget.ts";
import { setHoldout } from "./holdout.ts";
import { listLessons } from "./list.ts";
import { propose } from "./propose.ts";
import { blockOn, replayOn, type Trial, trialFor, trialOfDraft } from "./trial.ts";
import { asVersion, listVersions, requireVersion } from "./versions.ts";
import { viewLesson, viewLessons } from "./view.ts";

const TRACES_SHOWN = 20;

/** The newest of some decisions, each with the values of the derived facts that the lesson reads. */
async function newest(context: Context, { history }: Trial, lesson: Draft, rows: Rows, limit: number, offset = 0) {
  if (limit === 0) return [];
  const page = [...rows]
    .sort(history.byTime)
    .reverse()
    .slice(offset, offset + limit);
  const derived = derivedAmong(history.kind, namesRead(lesson)).map(({ name }) => name);
  const computed = new Map(page.map((row) => [history.idOf(row), history.values(row, derived)]));
  const traces = await viewTracesById(context, history.kind.name, [...computed.keys()]);
  return derived.length === 0 ? traces : traces.map((trace) => ({ ...trace, computed: computed.get(trace.id) }));
}

async function replayStored(context: Context, ref: VersionRef) {
  const row = await requireVersion(context, ref);
  const trial = await trialFor(context, row.kind);
  return { row, trial, replayed: replayOn(trial, row) };
}

export const lessonRoutes: Handlers<"lessons", `lessons/${string}/${"table" | "agent-replay" | "effect"}`> = {
  ...comparisonRoutes,

  "GET /v1/lessons": listLessons,

  "GET /v1/lessons/{id}/versions/{version}": async (context, ref) => {
    const { row, trial, replayed } = await replayStored(context, ref);
    const rows = (await listVersions(context, { id: row.id })).map((one) => (one.version === row.version ? row : one));
    const versions = await viewLessons(context, rows, { row, replay: replayed.summary });
    return {
      lesson: versions[rows.indexOf(row)] as Lesson,
      versions,
      cautions: row.status === "rejected" ? [] : cautionsOn(trial, asVersion(row)),
      kind: trial.kind.spec,
      evidence: await newest(context, trial, row.content, replayed.evidence, TRACES_SHOWN),
      broken: await newest(context, trial, row.content, replayed.broken, TRACES_SHOWN),
    };
  },

  "GET /v1/lessons/{id}/versions/{version}/decisions": async (context, { outcome, offset, limit, ...ref }) => {
    const { row, trial, replayed } = await replayStored(context, ref);
    return {
      traces: await newest(context, trial, row.content, replayed[outcome], limit, offset),
      total: replayed[outcome].length,
    };
  },

  "POST /v1/lessons": async (context, input) => {
    const { outcome, row } = await propose(context, input);
    return { outcome, lesson: await viewLesson(context, row) };
  },

  "POST /v1/lessons/replay": async (context, input) => {
    const trial = await trialOfDraft(context, input);
    const draft = await prepareDraft(context, trial, input, true);
    const { summary, fixed, broken } = replayOn(trial, draft);
    return {
      sentences: { ...sentencesOf(trial.kind.spec, draft.content), replay: describeReplay(summary) },
      replay: summary,
      blocked: blockOn(trial, draft.content, null, fixed)?.message ?? null,
      cautions: cautionsOn(trial, asVersion(draft)),
      fixed: await newest(context, trial, draft.content, fixed, input.examples),
      broken: await newest(context, trial, draft.content, broken, input.examples),
    };
  },

  "POST /v1/lessons/approve": async (context, input) => ({
    lessons: await viewLessons(context, await approve(context, input)),
  }),

  "POST /v1/lessons/{id}/versions/{version}/reject": async (context, input) =>
    viewLesson(context, await end(context, "reject", input)),

  "POST /v1/lessons/{id}/versions/{version}/withdraw": async (context, input) =>
    viewLesson(context, await end(context, "withdraw", input)),

  "POST /v1/lessons/{id}/versions/{version}/holdout": async (context, input) =>
    viewLesson(context, await setHoldout(context, input)),

  "POST /v1/lessons/{id}/versions/{version}/forget": forget,

  "POST /v1/lessons/{id}/versions/{version}/unmute": unmute,
};
