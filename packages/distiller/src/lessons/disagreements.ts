import { type Advice, type Draft, draftSchema, keep, type Rows, tally } from "@overrule/core";
import { beamSearch } from "../search/beam.ts";
import { maxConditions } from "../search/problem.ts";
import type { RuleList } from "../search/rule-list.ts";
import { shape } from "./shape.ts";

const MAX_PEOPLE = 6;
const MIN_CORRECTIONS = 3;

/**
 * If two people decide similar cases in opposite ways, no rule fits both. This fits rules to each person's decisions
 * alone. Replaying those on everyone's decisions then shows the disagreement.
 */
export function personalPatterns(list: RuleList, fresh: Rows): Draft[] {
  const { history, rows } = list.problem;
  const actorOf = (row: number) => history.about(row).actor;
  if (tally(rows, actorOf).length < 2) return [];
  const [unexplained, bitsPerFix] = [list.unexplained(), list.bitsPerFix()];
  const isFresh = new Set(tally(fresh, (row) => history.decided(row).decision).map(([decision]) => decision));
  const habitOf = (row: number) =>
    actorOf(row) === null ? undefined : JSON.stringify([actorOf(row), history.decided(row).decision]);

  return tally(unexplained, habitOf)
    .filter(([, count]) => count >= MIN_CORRECTIONS)
    .map(([habit]) => JSON.parse(habit) as [string, string])
    .filter(([, decision]) => isFresh.has(decision))
    .slice(0, MAX_PEOPLE)
    .flatMap(([actor, decision]) => {
      const action: Advice = { decision };
      const everyone = list.taskAt(action, 0, bitsPerFix);
      const task = { ...everyone, rows: keep(everyone.rows, (row) => actorOf(row) === actor) };
      const found = beamSearch(task, maxConditions(task));
      return found.gain >= MIN_CORRECTIONS && found.score > 2
        ? draftSchema.parse({ ...shape(task, found), action })
        : [];
    });
}
