import { asValue, inWords } from "@overrule/language";
import { argumentField, listLabel } from "../../agent/call-words.ts";
import { TRUNCATED } from "../../agent/calls.ts";
import { describeValue, factLabel, labelOf } from "../../condition/describe.ts";
import { isAbsent, namesGiving } from "../../kind/absent.ts";
import type { Facts } from "../../kind/facts.ts";
import { minimizeAction } from "../../kind/minimize.ts";
import { hasUndeclaredNumber } from "../../kind/misnamed.ts";
import { isNumeric, type KindSpec } from "../../kind/spec.ts";
import { spelledAs } from "../../kind/values.ts";
import { adjustmentOf, roundingSlack } from "../../lesson/adjustment.ts";
import { describeFactRule } from "../../lesson/describe.ts";
import type { Draft } from "../../lesson/lesson.ts";
import { emptiesList, isFactRule, isOmission, isRelative } from "../../lesson/parameter-rules.ts";
import { follow } from "../../lesson/resolve.ts";
import { sameValue } from "../../names.ts";
import type { Conflict, Intent } from "../form.ts";
import { describeAgentRule } from "./describe-call.ts";

const isUsualArgument = ({ agent }: KindSpec, tool: string, name: string) =>
  !!agent?.tools.some((one) => one.name === tool && one.arguments.includes(name));

/** How an intent contradicts a rule, assuming that the rule applies. */
export function conflictWithRule(kind: KindSpec, lesson: Draft, facts: Facts, intent: Intent): Conflict | undefined {
  const { proposed, tools = [], isSecondAttempt } = intent;
  const found = (cause: Conflict["cause"], why: string) => ({ cause, why });
  const tool = lesson.avoid.tools.find((name) => tools.includes(name));
  if (tool) return found("contradicts", `It says not to call ${asValue(tool)}.`);
  const rules = Object.entries(lesson.action).filter(([, rule]) => rule !== null);
  if (!proposed || (rules.length === 0 && lesson.avoid.decisions.length === 0)) return undefined;

  const mistyped = new Set<string>();
  const action = minimizeAction(kind, proposed, (name) => mistyped.add(name));
  if (!action) return found("unreadable", "The proposal names none of the kind's decisions.");
  // Where decisions are open, another spelling must neither slip past the lesson nor be stopped by it.
  if (!kind.decisions.includes(action.decision))
    action.decision =
      spelledAs([lesson.action.decision ?? [], lesson.avoid.decisions].flat(), action.decision) ?? action.decision;
  if (lesson.avoid.decisions.includes(action.decision))
    return found("contradicts", `It says not to ${asValue(inWords(action.decision))}.`);
  const wanted = follow(lesson.action, action, facts, !!kind.agent) ?? action;
  // The proposal's own values are not quoted: an open choice is the agent's text.
  if (wanted.decision !== action.decision)
    return found(
      "contradicts",
      kind.agent
        ? `It says: ${describeAgentRule(kind, lesson).do}.`
        : `It says to ${asValue(inWords(wanted.decision))}.`,
    );

  let doubt: Conflict | undefined;
  for (const [name, rule] of rules) {
    const field = isOmission(rule) ? argumentField(kind, name) : kind.parameters.find((each) => each.name === name);
    if (!field || rule === null) continue;
    const label = labelOf(field);
    if (isOmission(rule)) {
      const names = namesGiving(proposed, name);
      const values = [action[name], ...names.map((each) => proposed[each])].flat();
      if (mistyped.has(name) || values.some((value) => value !== null && !isAbsent(value)))
        return found(
          "contradicts",
          emptiesList(rule)
            ? `It says that ${listLabel(kind, name)} is an empty list.`
            : `It says to leave out ${label}.`,
        );
      if (facts[TRUNCATED] && names.length === 0 && name.includes("[]"))
        doubt ??= found("unknown_fact", `The call may give ${label} in a list that is too long to read.`);
      continue;
    }
    if (mistyped.has(name)) return found("unreadable", `The proposal has no usable value for ${label}.`);
    const given = action[name];
    if (
      lesson.level === "gate" &&
      !kind.agent &&
      given === undefined &&
      isNumeric(field) &&
      hasUndeclaredNumber(kind, proposed)
    )
      return found("unreadable", `The proposal may have ${label} under another name.`);
    const computed = isFactRule(rule) ? rule : undefined;
    const isCap = typeof rule === "object" && ("atMost" in rule || !!rule.cap);
    const isAdded = !!kind.agent && !isCap && !isRelative(kind, name, rule);
    const isAtIssue = given !== undefined || lesson.action.decision !== null || isAdded;
    // To many tools, a refund with no amount is a refund in full.
    if (!isAtIssue && isUsualArgument(kind, action.decision, name))
      doubt ??= found("unknown_fact", `The call gives no ${label}.`);
    if (computed && facts[computed.of] === undefined) {
      if (isAtIssue)
        doubt ??= found("unknown_fact", `The case has no usable value for ${factLabel(kind, computed.of)}.`);
      continue;
    }
    // The agent has read the rule and may have applied it already. Demanding it again would apply it twice.
    if (computed && !isSecondAttempt && isRelative(kind, name, rule)) {
      const adjustment = adjustmentOf(kind, facts, name, computed, given);
      if (adjustment === "unknown" && isAtIssue) {
        const adjusted = describeValue(field, wanted[name] ?? "");
        const why = `A proposal does not show whether ${label} has already been adjusted. If not, it should be ${adjusted}.`;
        doubt ??= { ...found("unknown_fact", why), isAdjustmentInDoubt: true };
      }
      if (adjustment !== "skipped") continue;
    }
    const slack = roundingSlack(computed, field.type === "integer");
    if (sameValue(given, wanted[name]) || Math.abs(Number(given) - Number(wanted[name])) < slack) continue;
    const bound = isCap ? "at most " : "";
    // The token that stands for an id means nothing to a reader, so the id is named by where it comes from.
    const value =
      field.token && computed ? describeFactRule(kind, field, computed) : describeValue(field, wanted[name] ?? "");
    return found("contradicts", `It says that ${label} is ${bound}${value}.`);
  }
  return doubt;
}
