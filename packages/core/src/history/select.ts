import { type Condition, isBound, type Reach } from "../condition/condition.ts";
import { type FormFields, inScope, type Scope } from "../lesson/lesson.ts";
import { ChoiceColumn } from "./column.ts";
import type { History } from "./history.ts";
import { keep, type Rows } from "./rows.ts";

export type Selecting = Reach & FormFields & { scope?: Scope };

function meeting(history: History, rows: Rows, condition: Condition) {
  const column = history.column(condition.fact);
  if (column instanceof ChoiceColumn) return column.meeting(rows, condition);
  if (column && isBound(condition)) return column.within(rows, condition);
  const truth = history.truthOf(condition);
  return keep(rows, (row) => truth(row) === true);
}

/** `applies`, with a lesson's scope and lookup, for many past decisions at once. */
export function selectRows(history: History, lesson: Selecting, rows: Rows): Rows {
  const { trigger, exceptions, scope } = lesson;
  const decisionOn = history.lookUp(lesson);
  let selected = decisionOn ? keep(rows, (row) => decisionOn(row) !== undefined) : rows;
  for (const condition of trigger) selected = meeting(history, selected, condition);
  for (const exception of exceptions) {
    const truths = exception.map((condition) => history.truthOf(condition));
    selected = keep(selected, (row) => truths.some((truth) => truth(row) === false));
  }
  return !scope || scope.type === "tenant" ? selected : keep(selected, (row) => inScope(scope, history.about(row)));
}
