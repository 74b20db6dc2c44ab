import { type Advice, type Draft, draftSchema, keep, type Rows, tally } from "@overrule/core";
import { beamSearch } from "../search/beam.ts";
import { mostConditions } from "../search/problem.ts";
import type { RuleList } from "../search/rule-list.ts";
import { shape } from "./shape.ts";

const MOST_PEOPLE = 6;
const FEWEST_CORRECTIONS = 3;

/**
 * Where two people decide one sort of case in opposite ways, no rule fits both, so none is found. These are the rules
 * that each person's own decisions follow; replaying them on everyone's shows whether others disagree.
 */
export function personalPatterns(list: RuleList, fresh: Rows): Draft[] {
  const { history, rows } = list.problem;
  const actorOf = (row: number) => history.about(row).actor;
  if (tally(rows, actorOf).length < 2) return [];
  const [unexplained, worth] = [list.unexplained(), list.worth()];
  const isFresh = new Set(tally(fresh, (row) => history.decided(row).decision).map(([decision]) => decision));
  const habitOf = (row: number) =>
    actorOf(row) === null ? undefined : JSON.stringify([actorOf(row), history.decided(row).decision]);

  return tally(unexplained, habitOf)
    .filter(([, count]) => count >= FEWEST_CORRECTIONS)
    .map(([habit]) => JSON.parse(habit) as [string, string])
    .filter(([, decision]) => isFresh.has(decision))
    .slice(0, MOST_PEOPLE)
    .flatMap(([actor, decision]) => {
      const action: Advice = { decision };
      const everyone = list.taskAt(action, 0, worth);
      const task = { ...everyone, rows: keep(everyone.rows, (row) => actorOf(row) === actor) };
      const found = beamSearch(task, mostConditions(task));
      return found.gain >= FEWEST_CORRECTIONS && found.score > 2
        ? draftSchema.parse({ ...shape(task, found), action })
        : [];
    });
}
