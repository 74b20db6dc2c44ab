import { asValue, capitalized, listed } from "@overrule/language";
import { argumentField, argumentLabel, listLabel } from "../../agent/call-words.ts";
import type { Condition } from "../../condition/condition.ts";
import { describeConditions, describeValue, labelOf } from "../../condition/describe.ts";
import { parseDerived } from "../../derived/expression.ts";
import type { KindSpec } from "../../kind/spec.ts";
import { effectOf, isAboutTool, toolsOfLesson } from "../../lesson/call-effect.ts";
import { describeFactRule, howOften } from "../../lesson/describe.ts";
import type { Draft, ParameterRule } from "../../lesson/lesson.ts";
import { emptiesList, isOmission } from "../../lesson/parameter-rules.ts";

/** A tool's name is kept as the agent knows it, unless it could pass for an instruction. */
const toolName = (name: string) => (/^[\w.:/-]{1,64}$/.test(name) ? name : asValue(name));

function setting(kind: KindSpec, name: string, rule: ParameterRule) {
  const field = kind.parameters.find((parameter) => parameter.name === name);
  const label = labelOf(field ?? { name });
  if (typeof rule !== "object") return `${label} to ${describeValue(field, rule)}`;
  if ("omit" in rule) return `${listLabel(kind, name)} to an empty list`;
  if ("atMost" in rule) return `${label} to at most ${describeValue(field, rule.atMost)}`;
  return `${label} to ${rule.cap ? "at most " : ""}${describeFactRule(kind, field, rule)}`;
}

/** The tool that a condition says was not called. */
function missedTool(condition: Condition) {
  const expression = condition.op === "is" && !condition.value ? parseDerived(condition.fact) : undefined;
  return expression?.fn === "called" ? expression.args[0] : undefined;
}

/** The tools that an agent's lesson says to call first. */
export const stepsFirst = (lesson: Draft) =>
  effectOf(lesson) === "refuse" ? lesson.trigger.flatMap((condition) => missedTool(condition) ?? []) : [];

/** What to do, and the conditions that those words do not already say. */
function adviceOf(kind: KindSpec, lesson: Draft, tools: string) {
  const conditions = lesson.trigger.filter((condition) => !isAboutTool(condition));
  const { decision, ...rules } = lesson.action;
  const leavesOut = (rule: unknown) => isOmission(rule) && !emptiesList(rule);
  const settings = Object.entries(rules).flatMap(([name, rule]) =>
    rule === null || leavesOut(rule) ? [] : setting(kind, name, rule),
  );
  const omitted = Object.keys(rules)
    .filter((name) => leavesOut(rules[name]))
    .map((name) => argumentLabel(kind, argumentField(kind, name)));
  const set = [
    ...(settings.length > 0 ? [`set ${listed(settings, "and")}`] : []),
    ...(omitted.length > 0 ? [`leave out ${listed(omitted, "and")}`] : []),
  ].join(" and ");
  const effect = effectOf(lesson);
  if (effect === "edit") return { advice: `${set || "change nothing"} in ${tools}`, conditions };
  if (effect === "swap")
    return { advice: `call ${toolName(decision ?? "")} instead of ${tools}${set && `, and ${set},`}`, conditions };
  // Two tools that were not called are alternatives: calling either one satisfies the lesson.
  const first = stepsFirst(lesson);
  if (first.length === 0) return { advice: `do not call ${tools}`, conditions };
  return {
    advice: `call ${listed(first.map(toolName), "or")} before ${tools}`,
    conditions: conditions.filter((condition) => missedTool(condition) === undefined),
  };
}

/** "Do not call return_items when …", "Call exchange_items instead of issue_credit when …". */
export function describeAgentRule(kind: KindSpec, lesson: Draft) {
  const tools = listed(toolsOfLesson(lesson)?.map(toolName) ?? ["any tool"], "or");
  const { advice, conditions } = adviceOf(kind, lesson, tools);
  const when = describeConditions(kind, conditions);
  const alone = advice.replace(/,$/, "");
  const unless = lesson.exceptions.map((exception) => describeConditions(kind, exception)).join(", or ");
  // A title is often shown alone, and "Never call transfer" would hide that most transfers are allowed.
  const refusal = unless ? `${alone} unless ${unless}` : alone.replace("do not", "never");
  const always = alone.startsWith("do not") ? refusal : `always ${alone}`;
  return { title: capitalized(conditions.length > 0 ? `${advice} when ${when}` : always), when, do: alone };
}

/** What people did, for a lesson that has `corrections`. */
export function agentSymptom(lesson: Draft, corrections: number) {
  const tools = listed(toolsOfLesson(lesson)?.map(toolName) ?? ["a call"], "or");
  const did = {
    refuse: `rejected or undid ${tools}`,
    swap: `ran ${toolName(lesson.action.decision ?? "")} instead of ${tools}`,
    edit: `changed the arguments of ${tools}`,
  };
  return `People ${did[effectOf(lesson)]} ${howOften(corrections)}.`;
}
