import { conditionsOf } from "../condition/condition.ts";
import type { History } from "../history/history.ts";
import type { Rows } from "../history/rows.ts";
import type { Draft } from "../lesson/lesson.ts";
import { storedFactsBehind } from "./price.ts";
import { factsRuledOut } from "./ruled-out-facts.ts";

/** One or two corrections fit some condition by chance, so they make a lesson only if a person said what mattered. */
export function isWorthProposing(
  history: History,
  lesson: Draft,
  evidence: Rows,
  mentions = (row: number) => history.mentions(row),
) {
  const read = conditionsOf(lesson).flatMap(({ fact }) => storedFactsBehind(history, fact));
  if (factsRuledOut(history, lesson, evidence).isAll) return false;
  const isExplained = (row: number) =>
    history.about(row).missedSteps.length > 0 || read.some((fact) => mentions(row).includes(fact));
  return evidence.length > 2 || evidence.some(isExplained);
}
