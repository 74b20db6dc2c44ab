import { asValue, counted, inWords, listed, onOneLine } from "@overrule/language";
import { describeValue, factLabel, labelOf } from "../condition/describe.ts";
import type { KindSpec } from "../kind/spec.ts";
import type { Advice, ParameterRule, Scope } from "./lesson.ts";

// The browser kit imports this file, so it must not import the table of forms.

function describeParameter(kind: KindSpec, name: string, rule: ParameterRule) {
  const field = kind.parameters.find((parameter) => parameter.name === name);
  const label = labelOf(field ?? { name });
  if (typeof rule !== "object") return `${label} ${describeValue(field, rule)}`;
  if ("atMost" in rule) return `${label} at most ${describeValue(field, rule.atMost)}`;
  return `${label} ${describeValue(undefined, rule.share * 100)}% of ${factLabel(kind, rule.of)}`;
}

export function withParameters(kind: KindSpec, decided: string, { decision: _, ...rules }: Advice) {
  const parameters = Object.entries(rules).flatMap(([name, rule]) =>
    rule === null || name === kind.editable ? [] : [describeParameter(kind, name, rule)],
  );
  return parameters.length > 0 ? `${decided}, with ${listed(parameters, "and")}` : decided;
}

/** "approve, with refund amount 50% of amount". */
export const describeAction = (kind: KindSpec, advice: Advice) =>
  withParameters(kind, advice.decision ? asValue(advice.decision.replaceAll("_", " ")) : "decide as usual", advice);

export const describeScope = (scope: Scope) =>
  scope.type === "team" ? `the team ${scope.id}` : scope.type === "person" ? "one person" : "everyone";

export const describeStep = (kind: KindSpec, name: string) =>
  onOneLine(kind.steps.find((step) => step.name === name)?.description ?? inWords(name));

export const editableLabel = (kind: KindSpec) =>
  labelOf(kind.parameters.find(({ name }) => name === kind.editable) ?? { name: "text" });

export const notDeclared = (kind: KindSpec, what: string, name: string) =>
  `the kind "${kind.name}" has no ${what} "${name}"`;

export const howOften = (times: number) => (times === 1 ? "once" : counted(times, "time"));

export const NO_CORRECTION = "No correction shows it.";
