import {
  binomialTestBits,
  conditionKey,
  flattened,
  type History,
  MAX_CONDITIONS,
  MAX_EXCEPTIONS,
  type Proposals,
  type TableVersion,
  type Version,
} from "@overrule/core";

const SIGNIFICANCE_BITS = 6;

/**
 * Resolves each overlap between the table and a lesson that gives a decision. The table either takes the lesson's
 * conditions as an exception, so that it is right when approved alone, or overrides the lesson.
 */
export function resolveOverlaps(
  history: History,
  table: TableVersion,
  baseline: Proposals,
  lessons: readonly (Version & { status?: string })[],
): TableVersion {
  const settled = { ...table, exceptions: [...table.exceptions], overrides: [...table.overrides] };
  for (const lesson of lessons) {
    const { id, status, action, trigger, overrides, scope } = lesson;
    const isSettled = settled.overrides.includes(id) || (status === "active" && overrides.includes(table.id));
    if (action.decision === null || isSettled) continue;
    const split = { for: 0, against: 0 };
    for (const row of history.select(lesson, history.select({ ...settled, table: undefined }))) {
      const [decided, proposed] = [history.decided(row).decision, baseline[row]?.decision];
      if (proposed === undefined || proposed === action.decision) continue;
      if (decided === action.decision) split.for++;
      if (decided === proposed) split.against++;
    }
    // An active lesson keeps its cases, unless the table does significantly better on them.
    const wins =
      status === "active"
        ? binomialTestBits({ for: split.against, against: split.for }) < SIGNIFICANCE_BITS
        : binomialTestBits(split) >= SIGNIFICANCE_BITS;
    const exactly = flattened(lesson);
    const exception = exactly.length <= MAX_CONDITIONS ? exactly : trigger;
    const keys = new Set(exception.map(conditionKey));
    if (settled.exceptions.some((held) => held.every((condition) => keys.has(conditionKey(condition))))) continue;
    const canGiveWay = trigger.length > 0 && scope.type === "tenant" && settled.exceptions.length < MAX_EXCEPTIONS;
    if (wins && canGiveWay) settled.exceptions.push(exception);
    else if (status && !wins && !overrides.includes(table.id)) settled.overrides.push(id);
  }
  return settled;
}
