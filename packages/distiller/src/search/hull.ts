import { ChoiceColumn, type Condition, factNamed, type History, keep, type Rows } from "@overrule/core";
import { factsMeant } from "../derived/from-reasons.ts";
import { canBeNamed, functionOf } from "../derived/terms.ts";
import { maxConditions, type Task } from "./problem.ts";

const COMPARED = 2000;

/**
 * The narrowest condition on a fact that all of `rows` meet. For an ordered fact it is one-sided, in the direction that
 * excludes more of `contrast`.
 */
function hullOf(history: History, fact: string, rows: Rows, contrast: Rows): Condition | undefined {
  const column = history.column(fact);
  const field = factNamed(history.kind, fact);
  if (!column || !field) return undefined;
  const cellsOf = (some: Rows) =>
    [...some].filter((row) => column.get(row) !== undefined).map((row) => column.cells[row] as number);
  const cells = [...new Set(cellsOf(rows))].sort((a, b) => a - b);
  const [low, high] = [cells[0], cells.at(-1)];
  if (low === undefined || high === undefined) return rows.length > 0 ? { fact, op: "missing" } : undefined;

  if (functionOf(field) === "diff" && low * high > 0) return { fact, op: low > 0 ? "above" : "below", value: 0 };
  const others = cellsOf(contrast.subarray(-COMPARED));
  const upward = others.filter((cell) => cell < low).length >= others.filter((cell) => cell > high).length;
  if (!(column instanceof ChoiceColumn)) {
    return upward
      ? { fact, op: "atLeast", value: column.valueFor(low) }
      : { fact, op: "atMost", value: column.valueFor(high) };
  }
  if (field.type === "boolean")
    return low === high ? { fact, op: "is", value: column.values[low] === true } : undefined;
  const { values } = column;
  const choices = field.ordered
    ? upward
      ? values.slice(low)
      : values.slice(1, high + 1)
    : cells.map((cell) => values[cell]);
  if (!choices.every((choice) => canBeNamed(history.kind, field, choice))) return undefined;
  return choices.length < values.length - 1 || field.open ? { fact, op: "in", value: choices.map(String) } : undefined;
}

/** The narrowest trigger that covers these rows and uses only the facts that a reason mentions. */
export function triggerFromReasons(task: Task, mentioned: readonly string[], rows: Rows) {
  if (mentioned.length === 0) return [];
  const contrast = keep(task.rows, (row) => (task.weights[row] as number) < 0);
  return factsMeant(task.history, mentioned, rows)
    .filter(({ name, derived, type }) => derived || type === "date" || task.features.some(({ fact }) => fact === name))
    .flatMap(({ name }) => hullOf(task.history, name, rows, contrast) ?? [])
    .slice(0, maxConditions(task));
}
