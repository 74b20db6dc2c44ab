import { conditionsOf } from "../condition/condition.ts";
import { withDerived } from "../derived/situation.ts";
import type { History } from "../history/history.ts";
import { keep, type Rows } from "../history/rows.ts";
import { commonest } from "../history/tally.ts";
import { type Action, sameAction } from "../kind/facts.ts";
import { isNumeric } from "../kind/spec.ts";
import { effectOf, isAboutTool } from "../lesson/call-effect.ts";
import type { Advice, Draft, Version } from "../lesson/lesson.ts";
import { factsShared } from "../lesson/lesson.ts";
import { follow, resolve } from "../lesson/resolve.ts";
import { sameValue } from "../names.ts";

import { beforeRule, relativeRules } from "./relative.ts";

export type Proposals = readonly (Action | null)[];

/** Whether the agent read one of these lessons for a row, in any version, and proposed what it says. */
export const followed = (history: History, row: number, lessons: readonly Version[]) =>
  history
    .about(row)
    .recalled.some((ref) =>
      lessons.some(
        ({ id, action }) =>
          id === ref.id && (action.decision === null || action.decision === history.proposed[row]?.decision),
      ),
    );

const isVersionRead = (history: History, row: number, { id, version }: Version) =>
  history.about(row).recalled.some((ref) => ref.id === id && ref.version === version);

/**
 * Estimates the counterfactual: what the agent would have proposed without these lessons. Where it read one, its most
 * common proposal on the lesson's other cases is imputed. A relative adjustment of an amount is inverted instead, also
 * for `others`, which stay in force and would otherwise be applied twice.
 */
export function unaidedProposals(
  history: History,
  lessons: readonly Version[],
  others: readonly Version[] = [],
): Proposals {
  let proposals = history.proposed;
  for (const lesson of [...others, ...lessons]) {
    const relative = relativeRules(history, lesson);
    if (relative.length === 0 && !lessons.includes(lesson)) continue;
    const rows = history.select(lesson);
    const aided = rows.filter((row) => followed(history, row, [lesson]));
    if (aided.length === 0) continue;
    if (proposals === history.proposed) proposals = [...proposals];
    if (relative.length > 0) {
      for (const row of aided) {
        const proposed = proposals[row];
        // Two versions of one lesson were not both applied.
        if (!proposed || !isVersionRead(history, row, lesson)) continue;
        proposals[row] = relative.reduce(
          (action, [name, rule]) => beforeRule(history, row, action, name, rule),
          proposed,
        );
      }
      continue;
    }
    const usual = commonest(rows, (row) => (history.about(row).recalled.length > 0 ? null : history.proposed[row]));
    const isSameForAll = !history.lookUp(lesson);
    for (const row of aided) proposals[row] = usual && isSameForAll ? { decision: usual.decision } : null;
  }
  return proposals;
}

/** What an agent that follows the advice does on a row. `names` are the facts that the advice reads. */
function actionOn(history: History, proposals: Proposals, advice: Advice | null, names: string[], row: number) {
  const proposed = proposals[row] ?? null;
  if (names.length === 0) return follow(advice, proposed, {});
  const facts =
    proposed === history.proposed[row]
      ? history.values(row, names)
      : withDerived(history.kind, names, { ...history.situation(row), proposed });
  return follow(advice, proposed, facts);
}

/** The parameters for which some advice has a rule. */
export const parametersSetBy = (advice: Advice | null) =>
  Object.entries(advice ?? {}).flatMap(([name, rule]) => (name === "decision" || rule === null ? [] : name));

/**
 * Whether an agent that follows the advice decides a row as the person did. Undefined where it has nothing to go on.
 * With `judgedOn`, only the decision and those parameters are compared: a person may have made two edits to one
 * action, and a lesson for one of them is right whether or not there is a lesson for the other.
 */
export function rightness(
  history: History,
  proposals: Proposals,
  advice: Advice | null,
  judgedOn?: readonly string[],
): (row: number) => boolean | undefined {
  const names = advice ? factsShared(advice) : [];
  if ((judgedOn ?? history.kind.parameters).length === 0) {
    return (row) => {
      const decision = advice?.decision ?? proposals[row]?.decision;
      return decision === undefined ? undefined : decision === history.decided(row).decision;
    };
  }
  return (row) => {
    const action = actionOn(history, proposals, advice, names, row);
    if (!action) return undefined;
    const decided = history.decided(row);
    if (!judgedOn) return sameAction(action, decided);
    const agreesOn = (name: string) => {
      const [ours, theirs] = [action[name], decided[name]];
      return ours === undefined || theirs === undefined || sameValue(ours, theirs);
    };
    return action.decision === decided.decision && judgedOn.every(agreesOn);
  };
}

/** A cache keyed by `history.rows`, which is a new array after any change to the history. */
const matches = new WeakMap<Rows, WeakMap<Version, Rows>>();
/** The fixed cost of a `select`, measured in rows scanned. */
const FEW_ROWS = 100;

/**
 * A lesson's matching rows among `within`, and possibly more. A result for all rows is cached, since replaying each
 * active lesson needs the matches of all the others.
 */
export function matchesOf(history: History, lesson: Version, within: Rows) {
  const known = matches.get(history.rows) ?? new WeakMap<Version, Rows>();
  const kept = known.get(lesson);
  if (kept && kept.length <= within.length + FEW_ROWS) return kept;
  const rows = history.select(lesson, within);
  if (within === history.rows) matches.set(within, known.set(lesson, rows));
  return rows;
}

/**
 * Groups rows by the lessons that apply, and calls `use` once with each group's advice. `always` applies to every row.
 * The result is valid only for rows in `within`.
 */
function underLessons<Result>(
  history: History,
  lessons: readonly Version[],
  use: (advice: Advice | null) => (row: number) => Result,
  always?: Version,
  within = history.rows,
) {
  const groups: Version[][] = [always ? [always] : []];
  const groupOf = new Int32Array(history.ids.length);
  for (const lesson of lessons) {
    const rows = matchesOf(history, lesson, within);
    if (rows.length === 0) continue;
    const grown = new Map<number | string, number>();
    const decisionOn = history.lookUp(lesson);
    for (const row of rows) {
      const group = groupOf[row] as number;
      const decision = decisionOn?.(row);
      const sort = decision === undefined ? group : `${group} ${decision}`;
      if (!grown.has(sort)) {
        const advising = decision === undefined ? lesson : { ...lesson, action: { ...lesson.action, decision } };
        grown.set(sort, groups.push([...(groups[group] ?? []), advising]) - 1);
      }
      groupOf[row] = grown.get(sort) as number;
    }
  }
  const judges = groups.map((applying) => use(resolve(history.kind, applying).advice));
  return (row: number) => judges[groupOf[row] as number]?.(row);
}

/** `rightness` under whichever of the lessons apply to each row. */
export const rightnessUnder = (
  history: History,
  proposals: Proposals,
  lessons: readonly Version[],
  always?: Version,
  within = history.rows,
  judgedOn?: readonly string[],
) => underLessons(history, lessons, (advice) => rightness(history, proposals, advice, judgedOn), always, within);

/** Whether `lesson` takes one of a row's amounts further from what the person decided than the lessons `without` it do. */
function worsening(
  history: History,
  proposals: Proposals,
  lesson: Version,
  sides: Record<"without" | "with", Version[]>,
  within: Rows,
) {
  const amounts = history.kind.parameters.filter(
    (field) => isNumeric(field) && (lesson.action[field.name] ?? null) !== null,
  );
  if (amounts.length === 0) return undefined;
  const actions = (advice: Advice | null) => {
    const names = advice ? factsShared(advice) : [];
    return (row: number) => actionOn(history, proposals, advice, names, row);
  };
  const [before, after] = [sides.without, sides.with].map((lessons) =>
    underLessons(history, lessons, actions, undefined, within),
  );
  return (row: number) => {
    const [was, is, decided] = [before?.(row), after?.(row), history.decided(row)];
    if (was?.decision !== decided.decision || is?.decision !== decided.decision) return false;
    const error = (action: Action, name: string) => Math.abs(Number(action[name]) - Number(decided[name]));
    return amounts.some(({ name }) => error(is, name) > error(was, name) + 0.005);
  };
}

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
 * only edits parameters needs a decision that has them: a refused refund says nothing about its amount.
 */
export function replayable(history: History, lesson: Draft, rows: Rows) {
  const edited = effectOf(lesson) === "edit" ? parametersSetBy(lesson.action) : [];
  if (edited.length > 0)
    return keep(rows, (row) => {
      const decided = history.decided(row);
      return edited.some((name) => decided[name] !== undefined) && (!history.kind.agent || history.isAccepted(row));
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
