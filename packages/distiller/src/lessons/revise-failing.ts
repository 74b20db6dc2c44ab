import { commonest, type Draft, draftSchema, keep, type Rows, replay } from "@overrule/core";
import { localSearch } from "../search/local-search.ts";
import type { RuleList } from "../search/rule-list.ts";
import { keepWithinLimits, reboundStakes } from "./bounds.ts";
import type { Candidate, ExistingLessons, Known } from "./known.ts";
import { shape } from "./shape.ts";

/** A lesson's matching decisions from before its change point. They show a policy that no longer holds. */
export function outdatedBy(
  list: RuleList,
  lesson: Pick<Draft, "trigger" | "exceptions">,
  turnedAt: number | undefined,
): Rows {
  const { history } = list.problem;
  return turnedAt === undefined
    ? new Int32Array()
    : keep(history.select(lesson), (row) => history.byTime(row, turnedAt) < 0);
}

/** The better revision of a lesson that counterexamples suspended: another action, or narrower conditions. */
export function reviseFailing(list: RuleList, existing: ExistingLessons, lesson: Known): Candidate | undefined {
  const { history } = list.problem;
  const turnedAt = replay(history, lesson, existing.active).turnedAgainstAt;
  const outdated = new Set(outdatedBy(list, lesson, turnedAt));
  const matching = history.select(lesson, list.problem.rows);
  const recent = keep(matching, (row) => !outdated.has(row));
  const decision = commonest(recent, (row) =>
    history.decided(row).decision === lesson.action.decision ? null : history.decided(row).decision,
  );

  const rule = list.ruleFor(lesson.action, lesson, lesson);
  list.rules.unshift(rule);
  const whole = list.taskOf(rule);
  list.rules.shift();
  // Weigh rows by right or wrong, not by fixed or broken, to find where the lesson still holds.
  const correctness = list.correctnessOf(lesson.action);
  const task = { ...whole, rows: matching, weights: Float32Array.from(correctness, (score) => score - 1) };

  const candidates = [
    shape(task, localSearch(task, lesson)),
    ...(decision ? [{ action: { decision }, steps: [] }] : []),
  ].map((change) => {
    const draft = draftSchema.parse({ ...lesson, ...change });
    if ("action" in change) {
      const evidence = keep(recent, (row) => history.decided(row).decision === decision);
      reboundStakes(history, draft, evidence);
    }
    keepWithinLimits(history, draft);
    return { id: lesson.id, revises: lesson.id, draft, replayed: existing.replayOf(draft, lesson.id) };
  });
  const net = ({ replayed: { summary } }: Candidate) => summary.corrections - summary.broken;
  const [best] = candidates
    .filter((candidate) => candidate.replayed.summary.verdict !== "fail" && net(candidate) > 0)
    .sort((a, b) => net(b) - net(a));
  // Exclude its cases from the search: the revision explains them, or else the older ones are outdated.
  list.ignore(best ? matching : Int32Array.from(outdated));
  return best;
}
