import { sourcesOf } from "../derived/field.ts";
import type { History } from "../history/history.ts";
import type { Rows } from "../history/rows.ts";
import { factNamed } from "../kind/spec.ts";
import type { Draft } from "../lesson/lesson.ts";

const MAX_REASONS_READ = 60;

/**
 * The facts in a lesson's trigger that most of its reasons rule out, as in "nothing to do with gold tier". The stakes
 * are exempt: "regardless of the amount" asks for a looser bound, not for no lesson.
 */
export function factsRuledOut(history: History, { trigger }: Pick<Draft, "trigger">, evidence: Rows) {
  const told = evidence.subarray(-MAX_REASONS_READ).filter((row) => history.about(row).reason !== null);
  const isRuledOut = (name: string) =>
    told.filter((row) => history.ruledOut(row).includes(name)).length * 2 > told.length;
  const read = [...new Set(trigger.map(({ fact }) => fact))].filter((fact) => fact !== history.kind.stakes);
  const ruledOut = read.filter((fact) => {
    const field = factNamed(history.kind, fact);
    const sources = field ? sourcesOf(field) : [];
    return sources.length > 0 && sources.every(({ name }) => isRuledOut(name));
  });
  return { ruledOut, isAll: ruledOut.length > 0 && ruledOut.length === read.length };
}
