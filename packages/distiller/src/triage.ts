import { type History, keep, type Rows, rightnessUnder, type Version } from "@overrule/core";

/** How many of a job's new decisions were of each sort. */
export interface Sorted {
  /** The agent, with its lessons, gets it right. */
  routine: number;
  /** A correction that a proposed lesson explains. */
  novel: number;
  /** An active lesson gets it wrong. */
  failure: number;
  /** A correction that nothing explains. It is flagged for a person. */
  ambiguous: number;
}

/** The rows that an agent with these lessons would need correcting on. */
export function notRoutine(history: History, lessons: readonly Version[], rows: Rows) {
  const isRight = rightnessUnder(history, history.proposed, lessons);
  return keep(rows, (row) => isRight(row) !== true || history.about(row).missedSteps.length > 0);
}

export function sort(history: History, lessons: readonly Version[], fresh: Rows, unexplained: Rows): Sorted {
  const corrected = notRoutine(history, lessons, fresh);
  const failures = new Set(lessons.flatMap((lesson) => [...history.select(lesson, corrected)]));
  const isUnexplained = new Set(unexplained);
  const ambiguous = keep(corrected, (row) => !failures.has(row) && isUnexplained.has(row)).length;
  return {
    routine: fresh.length - corrected.length,
    novel: corrected.length - failures.size - ambiguous,
    failure: failures.size,
    ambiguous,
  };
}
