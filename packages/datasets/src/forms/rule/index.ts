import { type Draft, emptiesList, isOmission, type KindSpec, type Omission, type ParameterRule } from "@overrule/core";
import { quote } from "@overrule/language";
import type { Exporter } from "../form.ts";

function settingOf(rule: Exclude<ParameterRule, Omission>) {
  if (typeof rule !== "object") return quote(rule);
  if ("atMost" in rule) return `at most ${rule.atMost}`;
  const { of, share, less, round, cap } = rule;
  const fee = less ? `, ${less > 0 ? "minus" : "plus"} ${Math.abs(less)}` : "";
  const rounding = round ? `, rounded ${round === "down" ? "down " : ""}to a whole number` : "";
  return `${cap ? "at most " : ""}${share === undefined ? "" : `${share} times `}the fact ${quote(of)}${fee}${rounding}`;
}

/** A lesson's steps, the sentence `toDecide`, its parameters, and what it avoids. `proviso` ends each parameter's step. */
export function actionSteps(kind: KindSpec, { steps, action, avoid }: Draft, toDecide: string, proviso = "") {
  const descriptions = new Map(kind.steps.map(({ name, description }) => [name, description]));
  const { decision: _, ...rules } = action;
  return [
    ...steps.map((name) => `Take the step ${quote(descriptions.get(name) ?? name)}.`),
    toDecide,
    ...Object.entries(rules).flatMap(([name, rule]) =>
      rule === null
        ? []
        : isOmission(rule)
          ? emptiesList(rule)
            ? `Set ${quote(name)} to an empty list.`
            : `Leave out ${quote(name)}.`
          : `Set ${quote(name)} to ${settingOf(rule)}${proviso}.`,
    ),
    ...avoid.decisions.map((name) => `Do not decide ${quote(name)}.`),
    ...avoid.tools.map((name) => `Do not call the tool ${quote(name)}.`),
  ];
}

export const rule: Exporter = {
  verb: "decide",
  steps: (kind, lesson) =>
    lesson.action.decision === null
      ? actionSteps(kind, lesson, "Decide as usual.", ", if your action has it")
      : actionSteps(kind, lesson, `Decide ${quote(lesson.action.decision)}.`),
};
