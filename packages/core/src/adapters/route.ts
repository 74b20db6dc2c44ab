import { applies } from "../condition/evaluate.ts";
import type { Situation } from "../derived/situation.ts";
import { forms } from "../forms/index.ts";
import type { KindSpec } from "../kind/spec.ts";
import { factsFor } from "../lesson/facts-for.ts";
import { formOf, type Version } from "../lesson/lesson.ts";
import type { Recall } from "../recall/recall.ts";

type ApprovedAdapter = Omit<NonNullable<Recall["adapter"]>, "text">;

/**
 * Gives the function that picks the adapter for a recalled case: the first of `approved` that advises exactly what
 * recall does. One whose lessons are not all among `active`, in the versions that it learned, is never picked.
 */
export function createAdapterRouter(kind: KindSpec, active: readonly Version[], approved: readonly ApprovedAdapter[]) {
  const byId = new Map(active.map((lesson) => [lesson.id, lesson]));
  const current = approved.flatMap((adapter) => {
    const learned = adapter.lessons.flatMap(({ id, version }) => {
      const lesson = byId.get(id);
      return lesson?.version === version ? [lesson] : [];
    });
    return learned.length === adapter.lessons.length ? [{ ...adapter, learned }] : [];
  });
  if (current.length === 0) return undefined;

  function route(recall: Recall, situation: Situation, baseModel?: string): ApprovedAdapter | undefined {
    const recalled = recall.lessons.flatMap(({ id }) => byId.get(id) ?? []);
    const deciding = recalled.filter((lesson) => forms[formOf(lesson)].affectsAction);
    if (deciding.length === 0 || recall.preferences?.length) return undefined;
    const found = current.find(
      (adapter) =>
        (baseModel === undefined || adapter.baseModel === baseModel) &&
        // Weights could drown out the text of a lesson that they did not learn.
        deciding.every((lesson) => adapter.learned.includes(lesson)) &&
        // They would also apply a lesson that this case must not get: one that is muted, held out or for another team.
        adapter.learned.every(
          (lesson) => deciding.includes(lesson) || applies(lesson, factsFor(kind, lesson, situation)) === false,
        ),
    );
    const lessons = deciding.map(({ id, version }) => ({ id, version }));
    return found && { id: found.id, baseModel: found.baseModel, lessons, answer: found.answer, system: found.system };
  }
  return { route, ids: new Set(current.map(({ id }) => id)) };
}
