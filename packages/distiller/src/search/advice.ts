import {
  type Advice,
  type History,
  isAbsent,
  keep,
  type Proposals,
  type Rows,
  sameValue,
  tally,
  unstoredArguments,
} from "@overrule/core";
import { parameterRules } from "../derived/parameter-rules.ts";

const MAX_DECISIONS = 40;

/** Keyed by `history.rows`, which is a new array after any change to the history. */
const leftOut = new WeakMap<Rows, string[]>();

/** The arguments whose values are not stored, and which people have taken out of a call. */
function unstoredAndLeftOut(history: History) {
  const wasLeftOut = (name: string) =>
    history.rows.some((row) => history.decided(row)[name] !== undefined && isAbsent(history.decided(row)[name]));
  const names =
    leftOut.get(history.rows) ?? unstoredArguments(history.kind).flatMap(({ name }) => (wasLeftOut(name) ? name : []));
  leftOut.set(history.rows, names);
  return names;
}

/** The parameters that a lesson can give a value. Text is a person's own, so it never becomes advice. */
export const settableParameters = ({ kind }: History) =>
  kind.parameters.filter(({ type }) => type !== "text").map(({ name }) => name);

export const learnableParameters = (history: History) => [
  ...settableParameters(history),
  ...unstoredAndLeftOut(history),
];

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
