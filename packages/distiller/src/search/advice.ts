import { type Advice, type History, keep, type Proposals, type Rows, sameValue, tally } from "@overrule/core";
import { parameterRules } from "../derived/parameter-rules.ts";

const MAX_DECISIONS = 40;

/** Text is a person's own, so it never becomes advice. */
export const learnableParameters = ({ kind }: History) =>
  kind.parameters.filter(({ type }) => type !== "text").map(({ name }) => name);

/** Whether the person gave a parameter another value than the agent did. */
export function isChanged(history: History, proposals: Proposals, parameter: string, row: number) {
  const [proposed, decided] = [proposals[row]?.[parameter], history.decided(row)[parameter]];
  return decided !== undefined && (proposed === undefined || !sameValue(proposed, decided));
}

/** The decisions that lessons could advise, to get these rows right. */
export function decisionsFor(history: History, proposals: Proposals, unexplained: Rows): Advice[] {
  const decisionOf = (row: number) => history.decided(row).decision;
  const overruled = keep(unexplained, (row) => proposals[row]?.decision !== decisionOf(row));
  return tally(overruled, decisionOf)
    .slice(0, MAX_DECISIONS)
    .map(([decision]) => ({ decision }));
}

/** The edits to one parameter that lessons could advise. */
export function editsFor(history: History, proposals: Proposals, parameter: string, unexplained: Rows): Advice[] {
  const edited = keep(
    unexplained,
    (row) =>
      proposals[row]?.decision === history.decided(row).decision && isChanged(history, proposals, parameter, row),
  );
  return parameterRules(history, proposals, parameter, edited).map((rule) => ({ decision: null, [parameter]: rule }));
}

/** All that lessons could advise, to get these rows right. */
export const adviceFor = (history: History, proposals: Proposals, unexplained: Rows): Advice[] => [
  ...decisionsFor(history, proposals, unexplained),
  ...learnableParameters(history).flatMap((parameter) => editsFor(history, proposals, parameter, unexplained)),
];
