import {
  type Condition,
  conditionKey,
  type Draft,
  effectOf,
  grouped,
  type History,
  keep,
  mayOverlap,
  PROPOSED_TOOL,
  type Proposals,
  parametersSetBy,
  type Rows,
  setsAction,
} from "@overrule/core";
import { learnableParameters } from "../../search/advice.ts";
import type { Problem } from "../../search/problem.ts";

/** A part of the history whose lessons are learned together, as one rule list. */
export type Subproblem = Pick<Problem, "rows" | "parameter"> & { given: Condition[] };

/**
 * Lessons on different parameters add up, so each parameter is learned apart from the others and from the decision.
 * An agent's tools have different arguments and facts, so each of them is learned apart too.
 */
export function subproblemsOf(history: History, proposals: Proposals, all: Rows): Subproblem[] {
  const byTool = history.kind.agent
    ? [...grouped(all, (row) => history.proposed[row]?.decision)].flatMap(([tool, rows]) =>
        tool === undefined
          ? []
          : {
              given: [{ fact: PROPOSED_TOOL, op: "in", value: [tool] } satisfies Condition],
              rows: Int32Array.from(rows),
            },
      )
    : [{ given: [], rows: all }];
  return byTool.flatMap(({ given, rows }) => {
    const stood = keep(
      rows,
      (row) => (proposals[row] ?? history.proposed[row])?.decision === history.decided(row).decision,
    );
    const edits = learnableParameters(history).flatMap((parameter) => {
      const having = keep(stood, (row) => history.decided(row)[parameter] !== undefined);
      // The calls that stood without an optional argument show when not to add it.
      return having.length > 0 ? { given, parameter, rows: history.kind.agent ? stood : having } : [];
    });
    return [{ given, rows }, ...edits];
  });
}

/** Whether a lesson changes the decision, or is a caution. The others only edit parameters. */
const isOnTheDecision = (lesson: Draft) => effectOf(lesson) !== "edit" || !setsAction(lesson);

/** Whether a lesson can affect a subproblem's rows. */
export const bearsOn = ({ given, parameter }: Subproblem, lesson: Draft) =>
  (given.length === 0 || mayOverlap({ trigger: given, exceptions: [] }, lesson)) &&
  (parameter === undefined ? isOnTheDecision(lesson) : parametersSetBy(lesson.action).includes(parameter));

/** Whether a subproblem is the one that may revise a lesson. */
export const revises = ({ given, parameter }: Subproblem, lesson: Draft) =>
  given.every((condition) => lesson.trigger.map(conditionKey).includes(conditionKey(condition))) &&
  parameter === (isOnTheDecision(lesson) ? undefined : parametersSetBy(lesson.action)[0]);
