import { counted } from "@overrule/language";
import { conditionsOf } from "../../condition/condition.ts";
import { proxyWarnings } from "../../guards/facts-read.ts";
import { ChoiceColumn } from "../../history/column.ts";
import type { History } from "../../history/history.ts";
import { keep } from "../../history/rows.ts";
import { labelOf } from "../../kind/label.ts";
import { factNamed, type KindSpec } from "../../kind/spec.ts";
import { describeStep } from "../../lesson/describe.ts";
import type { Draft } from "../../lesson/lesson.ts";
import type { Replay } from "../../replay/summary.ts";

/**
 * Notes on values that the lesson does not list. A new value of an open choice does not change the kind, so it shows
 * only in past decisions.
 */
export function unlistedChoices(history: History, lesson: Draft) {
  return conditionsOf(lesson).flatMap((condition) => {
    const [field, column] = [factNamed(history.kind, condition.fact), history.column(condition.fact)];
    if ((condition.op !== "in" && condition.op !== "notIn") || !(column instanceof ChoiceColumn)) return [];
    if (!field?.open || field.key || field.derived || history.kind.agent || !field.choices?.length) return [];
    const known = new Set<unknown>([undefined, ...field.choices, ...condition.value]);
    const isNew = column.values.map((value) => !known.has(value));
    const count = isNew.includes(true) ? keep(history.rows, (row) => !!isNew[column.cells[row] as number]).length : 0;
    return count > 0
      ? `In ${counted(count, "decision")}, “${labelOf(field)}” has a new value, which this lesson does not list.`
      : [];
  });
}

/** Notes for the reviewer, shown with the verdict. `uncounted` decisions are those before the change point. */
export function notesOn(
  kind: KindSpec,
  lesson: Draft,
  { comparedWith, latest, people, corrections, steps }: Omit<Replay, "notes">,
  { isAllNamed, uncounted, alwaysCalled }: { isAllNamed: boolean; uncounted: number; alwaysCalled: string[] },
) {
  const notes = [
    comparedWith !== null && `It is right on ${latest.right} of the last ${counted(latest.of, "matching decision")}.`,
    uncounted > 0 &&
      `People have changed how they decide these cases, so ${counted(uncounted, "older decision")} went uncounted.`,
    ...alwaysCalled.map((tool) => `Every recorded run on these cases calls ${tool}, so that explains no correction.`),
    people === 1 && corrections > 1 && isAllNamed && "All of its evidence comes from one person.",
    ...steps.map(
      ({ name, taken }) => `“${describeStep(kind, name)}” is in ${taken} of its ${counted(corrections, "correction")}.`,
    ),
    ...proxyWarnings(kind, lesson),
  ];
  return notes.filter((note) => note !== false);
}
