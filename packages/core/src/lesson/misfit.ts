import { conditionsOf } from "../condition/condition.ts";
import { unsuited } from "../condition/suits.ts";
import { misfitOfGuidance } from "../edits/guard.ts";
import { type Field, factNamed, isNumeric, type KindSpec } from "../kind/spec.ts";
import { readValue } from "../kind/values.ts";
import type { Draft, ParameterRule } from "./lesson.ts";

/** Where a lesson speaks of facts, decisions, parameters or steps that its kind does not have, the first such place. */
export function misfit(kind: KindSpec, lesson: Draft): { part: keyof Draft; problem: string } | undefined {
  const lacks = (part: keyof Draft, what: string, name: string) => ({
    part,
    problem: `the kind "${kind.name}" has no ${what} "${name}"`,
  });

  for (const condition of conditionsOf(lesson)) {
    const part = lesson.trigger.includes(condition) ? "trigger" : "exceptions";
    const fact = factNamed(kind, condition.fact);
    if (!fact) return lacks(part, "fact", condition.fact);
    // Free text suits nothing, which the guard says better.
    const problem = fact.type !== "text" && unsuited(condition, fact);
    if (problem) return { part, problem };
  }
  if (lesson.guidance && lesson.table) return { part: "table", problem: "guidance cannot have a table" };
  if (lesson.guidance) {
    const problem = misfitOfGuidance(kind, lesson);
    return problem === undefined ? undefined : { part: "guidance", problem };
  }
  const { decision, ...parameters } = lesson.action;
  const { table } = lesson;
  if (table && !factNamed(kind, table.key)?.key) return lacks("table", "key", table.key);
  if (table && decision !== null)
    return { part: "action", problem: "a table's rows give the decision, so it must be null" };
  const inRows = table?.rows?.map((row) => row.decision) ?? [];
  for (const name of new Set([decision ?? [], lesson.avoid.decisions, inRows].flat())) {
    if (!kind.openDecisions && !kind.decisions.includes(name)) return lacks("action", "decision", name);
  }
  if (decision !== null && lesson.avoid.decisions.includes(decision))
    return { part: "action", problem: `the lesson both advises and avoids "${decision}"` };
  for (const [name, rule] of Object.entries(parameters)) {
    const parameter = kind.parameters.find((field) => field.name === name);
    if (!parameter) return lacks("action", "parameter", name);
    if (rule !== null && !suitsParameter(kind, rule, parameter))
      return { part: "action", problem: `that value does not suit the ${parameter.type} "${name}"` };
  }
  const step = lesson.steps.find((name) => !kind.steps.some((declared) => declared.name === name));
  if (step !== undefined) return lacks("steps", "step", step);
  const advice = [Object.values(lesson.action), lesson.steps, lesson.avoid.tools, lesson.avoid.decisions].flat();
  if (!table && advice.every((part) => part === null)) return { part: "action", problem: "the lesson advises nothing" };
}

function suitsParameter(kind: KindSpec, rule: ParameterRule, parameter: Field) {
  if (typeof rule !== "object") return parameter.type !== "text" && readValue(parameter, rule) === rule;
  const measure = "of" in rule ? factNamed(kind, rule.of) : "atMost" in rule ? parameter : undefined;
  return isNumeric(parameter) && measure !== undefined && isNumeric(measure);
}
