import { forms } from "../forms/index.ts";
import type { History } from "../history/history.ts";
import { formOf, type Version } from "../lesson/lesson.ts";
import { downgradeByReasons } from "../replay/reasons-given.ts";

/**
 * Runs a lesson over the past decisions that it matches, and gives its counts and verdict. Each form counts in its own
 * way: start at `forms/rule/replay.ts`. A revision is compared with `previous`, the version that it would replace.
 */
export function replay(
  history: History,
  lesson: Version,
  active: readonly Version[],
  previous?: Version,
  outdated?: ReadonlySet<number>,
) {
  const without = (rows?: ReadonlySet<number>) => forms[formOf(lesson)].replay(history, lesson, active, previous, rows);
  return downgradeByReasons(
    history,
    lesson,
    without(outdated),
    (rows) => without(new Set([...(outdated ?? []), ...rows])).summary.verdict === "pass",
  );
}
