import { asValue, capitalized, inWords, listed, onOneLine } from "@overrule/language";
import { describeConditions, describeValue, factLabel, labelOf } from "../condition/describe.ts";
import { describeGuidance } from "../edits/guidance.ts";
import type { KindSpec } from "../kind/spec.ts";
import { tableSentences } from "../table/words.ts";
import type { Advice, Draft, ParameterRule, Scope } from "./lesson.ts";

function describeParameter(kind: KindSpec, name: string, rule: ParameterRule) {
  const field = kind.parameters.find((parameter) => parameter.name === name);
  const label = labelOf(field ?? { name });
  if (typeof rule !== "object") return `${label} ${describeValue(field, rule)}`;
  if ("atMost" in rule) return `${label} at most ${describeValue(field, rule.atMost)}`;
  return `${label} ${describeValue(undefined, rule.share * 100)}% of ${factLabel(kind, rule.of)}`;
}

function withParameters(kind: KindSpec, decided: string, { decision: _, ...rules }: Advice) {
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

function describeAdvice(kind: KindSpec, { steps, action, avoid, guidance, table }: Draft) {
  if (guidance) return describeGuidance(editableLabel(kind), guidance);
  const toDo = steps.map((step) => describeStep(kind, step));
  if (table) toDo.push(withParameters(kind, "decide as its row says", action));
  else if (Object.values(action).some((rule) => rule !== null) || steps.length > 0)
    toDo.push(describeAction(kind, action));
  const avoided = [
    ...avoid.decisions.map((decision) => asValue(inWords(decision))),
    ...avoid.tools.map((tool) => `call ${asValue(tool)}`),
  ];
  const parts = [toDo.join(", then "), avoided.length > 0 ? `do not ${listed(avoided, "or")}` : ""];
  return parts.filter(Boolean).join("; ");
}

/** A lesson in words, made from the kind and the conditions: but for its guidance, it holds nothing that a person typed. */
export function sentencesOf(kind: KindSpec, lesson: Draft) {
  const advice = describeAdvice(kind, lesson);
  const when = describeConditions(kind, lesson.trigger);
  return {
    title: capitalized(
      lesson.trigger.length > 0 ? `${advice} when ${when}` : `${lesson.guidance ? "" : "always "}${advice}`,
    ),
    when,
    ...(lesson.table && tableSentences(kind, lesson, lesson.table)),
    do: advice,
    notIf: lesson.exceptions.map((exception) => describeConditions(kind, exception)),
  };
}

/** Lines such as "When   amount is at most $10,000", their labels in one column. */
export function instructionLines(sentences: Omit<ReturnType<typeof sentencesOf>, "title">) {
  return [`When   ${sentences.when}`, `Do     ${sentences.do}`, ...sentences.notIf.map((text) => `Not if ${text}`)];
}
