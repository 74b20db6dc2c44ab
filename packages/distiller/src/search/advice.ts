import {
  type Advice,
  type Field,
  type History,
  isAbsent,
  isEmptyList,
  keep,
  listArguments,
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

/** The arguments whose values are not stored, and which people have taken out of a call or, as a list, emptied. */
function unstoredAndLeftOut(history: History) {
  const { kind, rows } = history;
  const known = leftOut.get(rows);
  if (known) return known;
  const namesWith = (fields: Field[], isSo: (value: unknown) => boolean) =>
    fields.flatMap(({ name }) => (rows.some((row) => isSo(history.decided(row)[name])) ? name : []));
  const lists = listArguments(kind).filter((field) => !kind.parameters.includes(field));
  const dropped = namesWith(unstoredArguments(kind), (value) => value !== undefined && isAbsent(value));
  const names = [...new Set([...dropped, ...namesWith(lists, isEmptyList)])];
  leftOut.set(rows, names);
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
