import { conditionsOf } from "../condition/condition.ts";
import type { History } from "../history/history.ts";
import { keep, type Rows } from "../history/rows.ts";
import { effectOf, isAboutTool } from "../lesson/call-effect.ts";
import type { Draft, Version } from "../lesson/lesson.ts";
import { parametersSetBy, rightnessUnder, worsening } from "./rightness.ts";
import { unaidedProposals } from "./unaided-proposals.ts";

export const setsAction = ({ action }: Draft) => Object.values(action).some((rule) => rule !== null);

/**
 * Whether the agent would be right on a row, without the lesson and with it. Where an amount is wrong both ways and
 * the lesson makes it worse, `before` is true, so that the row counts as broken.
 */
export interface Outcomes {
  before(row: number): boolean | undefined;
  after(row: number): boolean | undefined;
}

const recordedRuns = (history: History, rows: Rows) => keep(rows, (row) => history.about(row).tools !== undefined);

/**
 * The rows on which a lesson can be evaluated. One that only avoids tools needs a record of the agent's run. One that
 * only edits parameters needs a decision that has them, or a call that stood: a refused refund says nothing about its
 * amount.
 */
export function replayable(history: History, lesson: Draft, rows: Rows) {
  const edited = effectOf(lesson) === "edit" ? parametersSetBy(lesson.action) : [];
  if (edited.length > 0)
    return keep(rows, (row) => {
      const decided = history.decided(row);
      return history.kind.agent ? history.isAccepted(row) : edited.some((name) => decided[name] !== undefined);
    });
  const { steps, avoid } = lesson;
  const onlyAvoidsTools = avoid.tools.length > 0 && !setsAction(lesson) && steps.length + avoid.decisions.length === 0;
  return onlyAvoidsTools ? recordedRuns(history, rows) : rows;
}

/** The tools that a lesson avoids although every recorded run on its cases called them. They explain no correction. */
export function toolsAlwaysCalled(history: History, lesson: Draft) {
  if (lesson.avoid.tools.length === 0) return [];
  const runs = recordedRuns(history, history.select(lesson));
  return lesson.avoid.tools.filter(
    (tool) => runs.length > 0 && runs.every((row) => history.about(row).tools?.includes(tool)),
  );
}

/**
 * Outcomes for a caution: a lesson that only adds steps or says what to avoid. It is right where the person reported
 * its step as missed, or corrected a run that did what it avoids. It is a false alarm where they accepted such a run.
 */
export function cautionOutcomes(history: History, lesson: Draft, isRight: Outcomes["before"]): Outcomes {
  const blameless = toolsAlwaysCalled(history, lesson);
  const wanted = (row: number) => {
    const { steps, missedSteps, tools } = history.about(row);
    const proposal = history.proposed[row]?.decision;
    if (lesson.steps.some((step) => missedSteps.includes(step))) return true;
    if (lesson.avoid.decisions.includes(history.decided(row).decision)) return false;
    if (proposal !== undefined && lesson.avoid.decisions.includes(proposal) && !isRight(row)) return true;
    const called = lesson.avoid.tools.filter((tool) => tools?.includes(tool));
    if (called.length > 0 && isRight(row) !== false) return false;
    if (called.some((tool) => !blameless.includes(tool))) return true;
    return lesson.steps.every((step) => steps.includes(step)) ? undefined : false;
  };
  return { before: (row) => wanted(row) !== true, after: (row) => wanted(row) !== false };
}

/**
 * The lesson's outcomes on the rows that it matches (`here`), and the baseline for them: its outcomes if it applied to
 * every row (`anywhere`). The baseline takes a full pass for each active lesson, so it is computed lazily.
 */
export function outcomesOf(
  history: History,
  lesson: Version,
  reached: Rows,
  active: readonly Version[],
  previous?: Version,
) {
  const others = active.filter(({ id }) => id !== lesson.id);
  const proposals = unaidedProposals(history, previous ? [lesson, previous] : [lesson], others);
  const judgedOn = setsAction(lesson)
    ? [lesson, previous].flatMap((version) => parametersSetBy(version?.action ?? null))
    : undefined;
  function under(lessons: () => Version[], always?: Version, within?: Rows): Outcomes["before"] {
    let isRight: Outcomes["before"] | undefined;
    return (row) => {
      isRight ??= rightnessUnder(history, proposals, lessons(), always, within, judgedOn);
      return isRight(row);
    };
  }
  const without = () => (previous ? [...others, previous] : others);
  const before = under(without);
  const pair = (here: Outcomes, anywhere: Outcomes & { rows?: Rows }) => ({ here, anywhere });

  if (!setsAction(lesson)) {
    const caution = cautionOutcomes(history, lesson, before);
    // A tool is to blame only if the same cases go better without it.
    const runs = recordedRuns(history, history.select(lesson));
    const withOrWithoutTool = { before, after: (row: number) => !before(row), rows: runs };
    return pair(caution, lesson.avoid.tools.length > 0 ? withOrWithoutTool : caution);
  }
  const wasRight = under(without, undefined, reached);
  const isWorse = worsening(history, proposals, lesson, { without: without(), with: [...others, lesson] }, reached);
  const here = {
    before: isWorse ? (row: number) => isWorse(row) || wasRight(row) : wasRight,
    after: under(() => [...others, lesson], undefined, reached),
  };
  // A revision is significant if it predicts, better than chance, where the previous version is wrong.
  if (previous) return pair(here, { before, after: (row) => !before(row), rows: history.rows });
  const givingWay = () =>
    others.map((other) =>
      other.overrides.includes(lesson.id)
        ? { ...other, overrides: other.overrides.filter((id) => id !== lesson.id) }
        : other,
    );
  const after = under(givingWay, { ...lesson, overrides: others.map(({ id }) => id) });
  if (effectOf(lesson) !== "edit" || !conditionsOf(lesson).every(isAboutTool)) return pair(here, { before, after });
  // "Always refund to the original card" changes only the proposals that named another card. It is significant if
  // people corrected those and not the rest, so the rest count here as cases that it does not fix.
  const differs = (row: number) => before(row) !== after(row);
  return pair(here, { before: (row) => differs(row) && before(row), after: (row) => differs(row) && after(row) });
}
