import { evaluateAll } from "../../condition/evaluate.ts";
import type { ChoiceColumn } from "../../history/column.ts";
import type { History } from "../../history/history.ts";
import type { Facts } from "../../kind/facts.ts";
import type { KindSpec } from "../../kind/spec.ts";
import type { Draft } from "../../lesson/lesson.ts";
import { indexOf, type Table, type TableFields } from "./schema.ts";

/**
 * A table's row for a case, as a rule. Limits are checked for that row's decision only, so that a limit on one account
 * does not affect the other rows.
 */
export function rowFor<Lesson extends Draft>(
  kind: KindSpec,
  lesson: Lesson & TableFields,
  facts: Facts,
): Lesson | undefined {
  const { table } = lesson;
  const value = facts[table.key];
  const decision = typeof value === "string" ? indexOf(table).get(value) : undefined;
  if (decision === undefined) return undefined;
  if (kind.limits.some(({ never, when }) => never === decision && evaluateAll(when, facts) !== false)) return undefined;
  return {
    ...lesson,
    table: undefined,
    trigger: [{ fact: table.key, op: "in", value: [value] }, ...lesson.trigger],
    action: { ...lesson.action, decision },
  };
}

/** The decision of `rowFor`, for a past decision. */
export function lookUp(history: History, table: Table): (row: number) => string | undefined {
  const column = history.columns.get(table.key);
  if (!column || !("values" in column)) return () => undefined;
  const index = indexOf(table);
  const { cells, values }: ChoiceColumn = column;
  const decisions = values.map((value) => index.get(value as string));
  const limits = history.kind.limits.map(({ never, when }) => ({
    never,
    truths: when.map((condition) => history.truthOf(condition)),
  }));
  return (row) => {
    const decision = decisions[cells[row] as number];
    const isBarred = limits.some(
      ({ never, truths }) => never === decision && truths.every((truth) => truth(row) !== false),
    );
    return isBarred ? undefined : decision;
  };
}
