import { conditionsOf, factNamed, isList, keep, mentionsIn, type Reach, type Rows } from "@overrule/core";
import { comparisonFeature, type Feature, featureFor } from "../search/features.ts";
import type { RuleList } from "../search/rule-list.ts";
import { sampleOf } from "./sample.ts";
import { screen } from "./screen.ts";
import { inputsOf, stepsTaken } from "./terms.ts";

/** With fewer corrections than this, screening is skipped and only their reasons are used. */
const MIN_TO_SCREEN = 3;

/** The proposal's own arguments, and for an agent which tools came first. There are few, so all are searched. */
function aboutTheProposal({ problem: { history, rows } }: RuleList) {
  const { kind } = history;
  const parameters = inputsOf(kind).filter((field) => field.derived && !isList(field) && field.type !== "date");
  return [...(kind.agent ? stepsTaken(history, rows) : []), ...parameters];
}

/**
 * A row's class label for screening: the person's decision or parameter, and whether the decision list gets it wrong.
 */
function outcomesIn({ problem: { history, parameter } }: RuleList, unexplained: Rows) {
  const isWrong = new Uint8Array(history.ids.length);
  for (const row of unexplained) isWrong[row] = 1;
  return (row: number) => {
    const { decision, [parameter ?? "decision"]: value } = history.decided(row);
    if (!isWrong[row]) return parameter === undefined ? decision : "";
    return `wrong ${typeof value === "string" && !value.startsWith("#") ? value : ""}`;
  };
}

/**
 * The derived facts to search beside the `stored` ones: those that the list's lessons read already, those about the
 * proposal, and those that screening picks for the decisions that the list gets wrong.
 */
export function derivedFeatures(list: RuleList, stored: readonly Feature[], lessons: readonly Reach[]): Feature[] {
  const { history, rows, mentions, given = [] } = list.problem;
  const fieldsOf = (facts: readonly { fact: string }[]) =>
    facts.flatMap(({ fact }) => factNamed(history.kind, fact) ?? []);
  const names = new Set([...stored, ...given].map(({ fact }) => fact));
  const always = [
    ...aboutTheProposal(list),
    ...fieldsOf(lessons.flatMap(conditionsOf)).filter(({ derived, type }) => derived || type === "date"),
  ]
    .filter(({ name }) => !names.has(name) && names.add(name))
    .flatMap((field) => featureFor(history, field, list.problem));

  const unexplained = list.unexplained();
  if (unexplained.length < MIN_TO_SCREEN) return always;
  const sample = sampleOf(rows, outcomesIn(list, unexplained));
  const reasoned = keep(unexplained, (row) => history.about(row).reason !== null);
  const screened = screen(history, sample, fieldsOf([...stored, ...always]), mentionsIn(history, mentions, reasoned));
  return [
    ...always,
    ...screened.flatMap(({ field, isComparison }) =>
      isComparison ? comparisonFeature(history, field) : featureFor(history, field, list.problem),
    ),
  ];
}
