import { type Condition, conditionsOf } from "../condition/condition.ts";
import { implies } from "../condition/overlap.ts";
import type { History } from "../history/history.ts";
import type { Rows } from "../history/rows.ts";
import type { Version } from "../lesson/lesson.ts";
import { type Outcomes, setsAction } from "./outcomes.ts";
import { matchesOf } from "./rightness.ts";
import { plus, surprise } from "./significance.ts";

/**
 * Removes the exceptions that only defer to an active lesson with other advice. Their conditions were not searched for,
 * so each adds only the `bits` that identify that lesson to the description length.
 */
export function withoutHandovers(lesson: Version, active: readonly Version[]) {
  const rivals = active.filter(({ action }) => action.decision !== null && action.decision !== lesson.action.decision);
  const isHandover = (exception: readonly Condition[]) =>
    rivals.some(
      (rival) =>
        exception.every((condition) => implies(conditionsOf(rival), condition)) &&
        rival.trigger.every((condition) => implies([...lesson.trigger, ...exception], condition)),
    );
  const exceptions = lesson.exceptions.filter((exception) => !isHandover(exception));
  const bits = (lesson.exceptions.length - exceptions.length) * Math.log2(Math.max(2, rivals.length));
  return { lesson: { ...lesson, exceptions }, bits };
}

/**
 * The evidence, in bits, that rules remain to be found. The error rate where an active lesson applies estimates the
 * noise. A much higher error rate where none applies is not noise.
 */
export function evidenceOfMoreRules(
  history: History,
  rows: Rows,
  active: readonly Version[],
  isRight: Outcomes["before"],
) {
  const isCovered = new Uint8Array(history.ids.length);
  for (const lesson of active.filter(setsAction))
    for (const row of matchesOf(history, lesson, history.rows)) isCovered[row] = 1;
  const [covered, uncovered] = [
    { for: 0, against: 0 },
    { for: 0, against: 0 },
  ];
  for (const row of rows) (isCovered[row] ? covered : uncovered)[isRight(row) ? "against" : "for"]++;
  return surprise(uncovered, plus(covered, uncovered));
}
