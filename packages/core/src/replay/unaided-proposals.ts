import type { History } from "../history/history.ts";
import { commonest } from "../history/tally.ts";
import type { Action } from "../kind/facts.ts";
import type { Version } from "../lesson/lesson.ts";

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
