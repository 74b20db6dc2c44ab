import { type Draft, type Rows, setsAction, storedFactsBehind } from "@overrule/core";
import { localSearch } from "../search/local-search.ts";
import { rate } from "../search/problem.ts";
import type { Rule, RuleList } from "../search/rule-list.ts";
import type { ExistingLessons, Known } from "./known.ts";

const LONG_HISTORY = 10_000;

/**
 * The initial decision list: the active lessons and the pending ones that pass, each above those that it overrides. A
 * thin one is relearned, unless the history is long and no new decision concerns it.
 */
export function existingRules(list: RuleList, existing: ExistingLessons, fresh: Rows): Rule[] {
  const { history, mentions } = list.problem;
  const isUntouched = (lesson: Known) =>
    history.rows.length > LONG_HISTORY &&
    history.select(lesson, fresh).length === 0 &&
    !fresh.some((row) =>
      lesson.trigger.some(({ fact }) => storedFactsBehind(history, fact).some((name) => mentions(row).includes(name))),
    );
  const sound = existing.pending.filter(
    (lesson) =>
      !existing.previousOf(lesson.id) &&
      (lesson.replay.verdict === "pass" || (lesson.replay.verdict === "thin" && isUntouched(lesson))),
  );
  const ordered: Known[] = [];
  for (const lesson of [...existing.active, ...sound].filter(setsAction)) {
    const firstOverridden = ordered.findIndex(({ id }) => lesson.overrides.includes(id));
    ordered.splice(firstOverridden === -1 ? ordered.length : firstOverridden, 0, lesson);
  }
  return ordered.map((lesson) => ({ ...list.ruleFor(lesson.action, lesson, lesson), changed: false }));
}

/**
 * Revises the lessons that a new correction goes against or could be added to. A lesson changes only where that gets
 * more decisions right, never just to make it shorter.
 */
export function reviseTouched(list: RuleList, fresh: Rows, mayRevise: (lesson: Draft) => boolean) {
  const { history } = list.problem;
  const wrong = list.unexplained(fresh);
  for (const rule of list.rules.filter(({ origin }) => !origin || mayRevise(origin))) {
    const mayCover = wrong.some(
      (row) => rule.action.decision === null || rule.action.decision === history.decided(row).decision,
    );
    if (!mayCover && history.select(rule, wrong).length === 0) continue;
    const task = list.taskOf(rule);
    const [held, revised] = [rate(task, rule), localSearch(task, rule)];
    if (revised.gain >= held.gain + 0.5 && revised.score > held.score + 1) list.replace(rule, revised);
  }
}
