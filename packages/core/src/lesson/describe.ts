import { asValue, counted, inWords, listed, onOneLine } from "@overrule/language";
import { describeValue, factLabel, labelOf } from "../condition/describe.ts";
import type { Action } from "../kind/facts.ts";
import { type Field, factNamed, type KindSpec } from "../kind/spec.ts";
import type { List } from "../names.ts";
import type { Advice, FactRule, ParameterRule, Scope } from "./lesson.ts";

// The browser kit imports this file, so it must not import the table of forms.

/** "85% of the proposed amount", "order total less $5", "$25 times the number of items". */
export function describeFactRule(
  kind: KindSpec,
  parameter: Field | undefined,
  { of, share = 1, less, round }: FactRule,
) {
  const fact = factNamed(kind, of);
  const label = `${fact?.derived ? "the " : ""}${factLabel(kind, of)}`;
  const isCount = fact?.type === "integer" && !fact.currency && !fact.derived?.readsProposal;
  const multiple =
    share >= 2
      ? `${describeValue(isCount ? parameter : undefined, share)} times `
      : `${describeValue(undefined, share * 100)}% of `;
  const fee = less ? ` ${less > 0 ? "less" : "plus"} ${describeValue(parameter, Math.abs(less))}` : "";
  const rounding = round ? ` (rounded ${round === "down" ? "down" : "to a whole number"})` : "";
  return `${share === 1 ? "" : multiple}${label}${fee}${rounding}`;
}

function describeParameter(kind: KindSpec, name: string, rule: ParameterRule | List) {
  const field = kind.parameters.find((parameter) => parameter.name === name);
  const label = labelOf(field ?? { name });
  if (typeof rule !== "object" || Array.isArray(rule)) return `${label} ${describeValue(field, rule)}`;
  if ("atMost" in rule) return `${label} at most ${describeValue(field, rule.atMost)}`;
  if ("omit" in rule) return `no ${label}`;
  const relation = rule.cap ? "at most " : (rule.share ?? 1) === 1 ? "set to " : "";
  return `${label} ${relation}${describeFactRule(kind, field, rule)}`;
}

export function withParameters(kind: KindSpec, decided: string, { decision: _, ...rules }: Advice | Action) {
  const parameters = Object.entries<ParameterRule | List | null>(rules).flatMap(([name, rule]) =>
    rule === null || name === kind.editable ? [] : [describeParameter(kind, name, rule)],
  );
  return parameters.length > 0 ? `${decided}, with ${listed(parameters, "and")}` : decided;
}

/** "approve, with refund amount 50% of amount". */
export const describeAction = (kind: KindSpec, advice: Advice | Action) =>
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
