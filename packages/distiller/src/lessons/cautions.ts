import { cautionOutcomes, type Draft, draftSchema, keep, type Rows, tally, type Version } from "@overrule/core";
import { triggerFromReasons } from "../search/hull.ts";
import { positiveRows, type Task } from "../search/problem.ts";
import type { RuleList } from "../search/rule-list.ts";
import { search } from "../search/search.ts";
import { shape } from "./shape.ts";

const MAX_PER_TYPE = 5;

/** Whether a lesson says this, whatever else it says. */
const givesCaution = (lesson: Draft, { steps, avoid }: Draft) =>
  steps.every((step) => lesson.steps.includes(step)) &&
  avoid.tools.every((tool) => lesson.avoid.tools.includes(tool)) &&
  avoid.decisions.every((decision) => lesson.avoid.decisions.includes(decision));

/** Lessons that give no decision: a step that people say was missed, and a tool or decision that keeps being corrected. `wrong` are the rows whose decision or parameters no lesson explains. */
export function cautionsFor(list: RuleList, live: readonly Version[], fresh: Rows, wrong: Rows): Draft[] {
  const { history, rows } = list.problem;
  const unexplained = wrong.filter((row) => list.proposals[row]);
  const isUnexplained = new Set(unexplained);
  const often = (names: [string, number][], fewest: number) =>
    names
      .filter(([, count]) => count >= fewest)
      .slice(0, MAX_PER_TYPE)
      .map(([name]) => name);
  const cautions = [
    ...often(
      tally(rows, (row) => history.about(row).missedSteps),
      1,
    ).map((step) => ({ steps: [step] })),
    ...often(
      tally(unexplained, (row) => history.about(row).tools),
      3,
    ).map((tool) => ({ avoid: { tools: [tool] } })),
    // With two decisions, avoiding one is advising the other.
    ...often(
      tally(
        history.kind.decisions.length > 2 ? unexplained.filter(list.isOverruled) : [],
        (row) => list.proposals[row]?.decision,
      ),
      3,
    ).map((decision) => ({ avoid: { decisions: [decision] } })),
  ];

  return cautions.flatMap((caution) => {
    const draft = draftSchema.parse({ trigger: [], action: { decision: null }, ...caution });
    const { before, after } = cautionOutcomes(history, draft, (row) => !isUnexplained.has(row));
    const weights = new Float32Array(history.ids.length);
    for (const row of rows) weights[row] = Number(after(row)) - Number(before(row));
    const saidAlready = live.filter((lesson) => givesCaution(lesson, draft));
    for (const lesson of saidAlready) for (const row of history.select(lesson)) weights[row] = 0;

    const task: Task = {
      ...list.problem,
      weights,
      bitsPerFix: list.bitsPerFix(),
      rows: keep(rows, (row) => weights[row] !== 0),
    };
    const [newest] = positiveRows(task, fresh, 1);
    if (newest === undefined) return [];
    const found = search(task);
    // Another proposal that people accepted says nothing about this one.
    const isAtIssue = (row: number) =>
      !history.isAccepted(row) || draft.avoid.decisions.includes(history.decided(row).decision);
    // If rules explain most of a region, a caution against the agent's proposal there is redundant.
    const repeatsRules =
      draft.avoid.decisions.length > 0 &&
      keep(history.select(found, rows), isAtIssue).length > 1.5 * history.select(found, task.rows).length;
    if (found.gain > 0 && found.score > 0 && !repeatsRules)
      return { ...draft, ...(shape(task, found) as Pick<Draft, "trigger" | "exceptions">) };
    const trigger =
      draft.steps.length > 0 ? triggerFromReasons(task, task.mentions(newest), Int32Array.of(newest)) : [];
    return trigger.length > 0 ? { ...draft, trigger } : [];
  });
}
