import {
  compareTables,
  hasTable,
  OverruleError,
  type ReplayedRow,
  replayRows,
  type VersionRef,
  withRows,
} from "@overrule/core";
import type { Context, Handlers } from "../../context.ts";
import { propose } from "../../lessons/propose.ts";
import { stateOf } from "../../lessons/state.ts";
import { activeIn, trialFor } from "../../lessons/trial.ts";
import { asVersion, IN_FORCE, requireVersion } from "../../lessons/versions.ts";
import { viewLesson } from "../../lessons/view.ts";
import { viewTracesById } from "../../traces/view.ts";
import { inForce } from "./draft.ts";

const TRACES_SHOWN = 10;

async function requireTable(context: Context, ref: VersionRef, ...statuses: typeof IN_FORCE) {
  const row = await requireVersion(context, ref, ...statuses);
  const lesson = asVersion(row);
  if (!hasTable(lesson)) throw new OverruleError(404, "no_table", `Lesson ${ref.id} is not a table.`, "id");
  return { row, lesson };
}

/** Loads a table for replay, with the version in force that it would replace, if any. */
async function loadForReplay(context: Context, ref: VersionRef, ...statuses: typeof IN_FORCE) {
  const { row, lesson } = await requireTable(context, ref, ...statuses);
  const trial = await trialFor(context, row.kind);
  const replaced = row.status === "proposed" ? inForce(trial, row.id) : undefined;
  return { row, lesson, trial, previous: replaced && asVersion(replaced) };
}

const SHOWN = {
  all: () => true,
  changes: (row: ReplayedRow) => row.change !== null,
  doubtful: (row: ReplayedRow) => row.verdict !== "pass",
};

const viewRow = ({ value, decision, was, change, verdict, note, missed, ...row }: ReplayedRow) => ({
  value,
  decision,
  was,
  change,
  evidence: row.support.length,
  replay: {
    fixed: row.fixed.length,
    broken: row.broken.length,
    agrees: row.right.length - row.fixed.length,
    missed,
    verdict,
    notes: note ? [note] : [],
  },
});

export const tableRoutes: Handlers<`lessons/${string}/table`> = {
  "GET /v1/lessons/{id}/versions/{version}/table": async (context, ref) =>
    (await requireTable(context, ref)).lesson.table,

  "GET /v1/lessons/{id}/versions/{version}/table/rows": async (context, { search, show, offset, limit, ...ref }) => {
    const { lesson, trial, previous } = await loadForReplay(context, ref);
    const plain = (text: string | null) => (text ?? "").replaceAll("_", " ").toLowerCase();
    const wanted = plain(search.trim());
    const rank = (row: ReplayedRow) => (row.verdict === "fail" ? 2 : row.was !== null && row.change ? 1 : 0);
    const found = replayRows(trial.history, lesson, activeIn(trial), previous)
      .rows.filter(SHOWN[show])
      .filter(({ value, decision, was }) => [value, decision, was].some((text) => plain(text).includes(wanted)))
      .sort((a, b) => rank(b) - rank(a) || b.support.length - a.support.length);
    return {
      rows: found.slice(offset, offset + limit).map(viewRow),
      total: found.length,
      comparedWith: previous?.version ?? null,
      struck: lesson.table.struck?.length ?? 0,
    };
  },

  "GET /v1/lessons/{id}/versions/{version}/table/decisions": async (context, { value, ...ref }) => {
    const { row, lesson, trial } = await loadForReplay(context, ref);
    const { history } = trial;
    const rows = history.select({ trigger: [{ fact: lesson.table.key, op: "in", value: [value] }], exceptions: [] });
    const newest = [...rows].sort(history.byTime).slice(-TRACES_SHOWN);
    return { traces: await viewTracesById(context, row.kind, newest.map(history.idOf)), total: rows.length };
  },

  "POST /v1/lessons/{id}/versions/{version}/table/strike": async (context, { values, as, ifState, ...ref }) => {
    const { row, lesson, trial, previous } = await loadForReplay(context, ref, "proposed", ...IN_FORCE);
    const own = trial.versions.filter(({ id }) => id === row.id);
    const pending = own.find(({ status, version }) => status === "proposed" && version !== row.version);
    if (pending) {
      const problem = `Lesson ${row.id} has a proposed version, ${pending.version}. Strike the rows there, or reject it first.`;
      throw new OverruleError(409, "lesson_changed", problem);
    }
    const rows = new Map(compareTables(previous?.table, lesson.table).map((one) => [one.value, one]));
    for (const value of new Set(values)) {
      const struck = rows.get(value);
      if (!struck)
        throw new OverruleError(422, "unknown_row", `values: lesson ${row.id} has no row "${value}".`, "values");
      rows.set(value, { ...struck, decision: struck.change ? struck.was : null });
    }
    const kept = [...rows.values()].flatMap(({ value, decision }) => (decision ? [[value, decision] as const] : []));
    const { row: next } = await propose(context, {
      kind: row.kind,
      lesson: { ...row.content, table: withRows(lesson.table, kept) },
      revises: row.id,
      latest: own.at(-1)?.version,
      // The rows were compared outside the lock, so check that the lesson has not changed since.
      replaces: row.status === "proposed" ? row.version : null,
      ifState: ifState ?? stateOf(own),
      as,
      isStriking: true,
    });
    return viewLesson(context, next);
  },
};
