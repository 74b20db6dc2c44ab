import { withDerived } from "../derived/situation.ts";
import type { History } from "../history/history.ts";
import type { Rows } from "../history/rows.ts";
import { isAbsent } from "../kind/absent.ts";
import { type Action, sameAction } from "../kind/facts.ts";
import { isNumeric } from "../kind/spec.ts";
import type { Advice, Version } from "../lesson/lesson.ts";
import { factsShared } from "../lesson/lesson.ts";
import { follow, resolve } from "../lesson/resolve.ts";
import { sameValue } from "../names.ts";

import type { Proposals } from "./unaided-proposals.ts";

/** What an agent that follows the advice does on a row. `names` are the facts that the advice reads. */
function actionOn(history: History, proposals: Proposals, advice: Advice | null, names: string[], row: number) {
  const proposed = proposals[row] ?? null;
  const isCall = !!history.kind.agent;
  if (names.length === 0) return follow(advice, proposed, {}, isCall);
  const facts =
    proposed === history.proposed[row]
      ? history.values(row, names)
      : withDerived(history.kind, names, { ...history.situation(row), proposed });
  return follow(advice, proposed, facts, isCall);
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
  const added = history.kind.agent ? parametersSetBy(advice) : [];
  return (row) => {
    const action = actionOn(history, proposals, advice, names, row);
    if (!action) return undefined;
    const decided = history.decided(row);
    // A call that stood without an argument speaks against a lesson that adds it.
    if (added.some((name) => decided[name] === undefined && !isAbsent(action[name]))) return false;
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
export function worsening(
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
