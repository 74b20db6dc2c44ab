import {
  type Draft,
  indexOf,
  isInForce,
  type Origin,
  OverruleError,
  struckBy,
  type TableFields,
  withoutStruck,
  withRows,
} from "@overrule/core";
import type { Context } from "../../context.ts";
import type { Trial } from "../../lessons/trial.ts";
import { readRows } from "./stored.ts";

export const inForce = ({ versions }: Trial, lesson: string | undefined) =>
  versions.findLast(({ id, status }) => id === lesson && isInForce({ status }));

/**
 * Completes a table draft for storage. Rows that a reviewer removes are recorded as struck, so that
 * no distiller proposes them again.
 */
export async function completeTableDraft(
  context: Context,
  trial: Trial,
  lesson: Draft & TableFields,
  revises: string | undefined,
  origin: Origin,
): Promise<Draft> {
  const isByReviewer = origin === "reviewer";
  const { key } = lesson.table;
  const alike = trial.versions.filter(({ content }) => content.table?.key === key);
  const own = alike.filter(({ id }) => id === revises);
  const earlier = isByReviewer
    ? (own.findLast(({ status }) => status === "proposed" || isInForce({ status })) ?? own.at(-1))
    : (own.at(-1) ?? alike.at(-1));
  const shown = earlier && (await readRows(context, earlier)).content.table;
  const rows = lesson.table.rows ?? (own.length > 0 ? shown?.rows : undefined);
  const refuse = (problem: string) =>
    new OverruleError(422, "invalid_lesson", `lesson.table.rows: ${problem}`, "lesson.table.rows");
  if (!rows) throw refuse("a new table needs its rows.");

  const given = { key, size: 0, rows };
  const draft = { id: revises ?? "", table: withRows(given, indexOf(given)) };
  const table = isByReviewer
    ? { ...draft.table, struck: shown ? struckBy(trial.history, draft, shown) : [] }
    : withoutStruck(trial.history, draft, shown?.struck ?? [], inForce(trial, revises)?.content.table);
  if (table.size === 0) throw refuse("no row would be left. Reject or withdraw the lesson instead.");
  return { ...lesson, table };
}
