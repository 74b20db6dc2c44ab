import { listArguments, unstoredArguments } from "../../agent/call-words.ts";
import { isExemptFromGates } from "../../agent/tool-names.ts";
import { isList } from "../../kind/path.ts";
import { type Field, factNamed, isNumeric, type KindSpec } from "../../kind/spec.ts";
import { readValue } from "../../kind/values.ts";
import { toolsOfLesson } from "../../lesson/call-effect.ts";
import { notDeclared } from "../../lesson/describe.ts";
import type { Draft, ParameterRule } from "../../lesson/lesson.ts";
import { emptiesList, isOmission } from "../../lesson/parameter-rules.ts";
import type { ValidationIssue } from "../form.ts";

export function validateRule(kind: KindSpec, lesson: Draft): ValidationIssue | undefined {
  const advice = [Object.values(lesson.action), lesson.steps, lesson.avoid.tools, lesson.avoid.decisions].flat();
  const isEmpty = advice.every((part) => part === null);
  return (
    validateAdvice(kind, lesson) ?? (isEmpty ? { part: "action", problem: "the lesson advises nothing" } : undefined)
  );
}

/** Checks a lesson's action, steps and what it avoids, and any `otherDecisions` that it can give. */
export function validateAdvice(
  kind: KindSpec,
  lesson: Draft,
  otherDecisions: string[] = [],
): ValidationIssue | undefined {
  const { decision, ...parameters } = lesson.action;
  for (const name of new Set([decision ?? [], lesson.avoid.decisions, otherDecisions].flat())) {
    if (!kind.openDecisions && !kind.decisions.includes(name))
      return { part: "action", problem: notDeclared(kind, "decision", name) };
  }
  if (decision !== null && lesson.avoid.decisions.includes(decision))
    return { part: "action", problem: `the lesson both advises and avoids "${decision}"` };
  for (const [name, rule] of Object.entries(parameters)) {
    const parameter = kind.parameters.find((field) => field.name === name);
    if (isOmission(rule) && listArguments(kind).some((field) => field.name === name)) continue;
    if (emptiesList(rule)) return { part: "action", problem: `"${name}" is no list among an agent's arguments` };
    if (isOmission(rule) && unstoredArguments(kind).some((field) => field.name === name)) continue;
    if (!parameter) return { part: "action", problem: notDeclared(kind, "parameter", name) };
    if (rule !== null && !suitsParameter(kind, rule, parameter))
      return { part: "action", problem: `that value does not suit the ${parameter.type} "${name}"` };
  }
  // It would add its arguments to the calls of tools that do not take them.
  if (
    kind.agent &&
    decision === null &&
    !toolsOfLesson(lesson) &&
    Object.values(parameters).some((rule) => rule !== null)
  )
    return { part: "action", problem: "a lesson that sets an argument must say which tool it is about" };
  // A gate that names no tool is about all those that are known to act.
  const gated =
    kind.agent && lesson.level === "gate" ? [...(toolsOfLesson(lesson) ?? kind.decisions), ...lesson.avoid.tools] : [];
  const exempt = gated.find((tool) => isExemptFromGates(kind, tool));
  if (exempt !== undefined)
    return {
      part: "level",
      problem: `"${exempt}" is named like a lookup, so it would run unchecked during an outage. To gate it, list it in the \`acting\` of defineAgent`,
    };
  const step = lesson.steps.find((name) => !kind.steps.some((declared) => declared.name === name));
  if (step !== undefined) return { part: "steps", problem: notDeclared(kind, "step", step) };
}

function suitsParameter(kind: KindSpec, rule: ParameterRule, parameter: Field) {
  if (parameter.type === "text") return false;
  if (typeof rule !== "object") return !isList(parameter) && !parameter.token && readValue(parameter, rule) === rule;
  if ("omit" in rule) return !!kind.agent;
  if (!("of" in rule)) return "atMost" in rule && isNumeric(parameter) && !isList(parameter);
  const fact = factNamed(kind, rule.of);
  if (!fact || isList(fact) !== isList(parameter)) return false;
  if (rule.share === undefined && rule.less === undefined && !rule.cap) return canCopy(fact, parameter);
  return isNumeric(parameter) && isNumeric(fact) && !isList(fact);
}

/** Whether every value of a fact is one that the parameter can take. */
export function canCopy(fact: Field, parameter: Field) {
  if (fact.type !== parameter.type) return fact.type === "integer" && parameter.type === "number";
  if (fact.type !== "choice") return true;
  if (!fact.token !== !parameter.token) return false;
  return !!parameter.open || (!fact.open && !!fact.choices?.every((choice) => parameter.choices?.includes(choice)));
}
