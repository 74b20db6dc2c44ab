import { fieldName } from "@overrule/language";
import { z } from "zod";
import { NO_CALL } from "../agent/calls.ts";
import { isPlaceholder } from "../agent/field-values.ts";
import { absentAt, emptyList, isAbsent, namesGiving } from "../kind/absent.ts";
import { type Action, actionSchema, type Facts } from "../kind/facts.ts";
import type { KindSpec } from "../kind/spec.ts";
import { fold } from "../kind/values.ts";
import { adjustmentOf } from "../lesson/adjustment.ts";
import type { Version } from "../lesson/lesson.ts";
import { emptiesList, isFactRule, isOmission, isRelative } from "../lesson/parameter-rules.ts";
import type { Value } from "../names.ts";
import { type Recall, recallSchema } from "./recall.ts";

/** What an agent's active lessons, of every level, would have in place of a call. */
export const callAdviceSchema = z.object({
  /** The proposal itself where no lesson objects. Null where the call is not to be made. */
  action: actionSchema.nullable(),
  /** Those that apply to the call. */
  lessons: recallSchema.shape.lessons,
  /** For the agent. Empty where no lesson applies. */
  text: z.string(),
});
export type CallAdvice = z.infer<typeof callAdviceSchema>;

/** The id that the facts hold under an argument's name, if they agree on one: `order.user_id` for `user_id`. */
function idAmong(agent: KindSpec, facts: Facts, argument: string) {
  const { stem } = fieldName(argument);
  const named = agent.facts.filter(({ name, token }) => token && fieldName(name).stem.join() === stem.join());
  const [id, ...others] = new Set(named.map(({ name }) => facts[name]).filter((value) => typeof value === "string"));
  return others.length === 0 && !argument.includes("[]") ? id : undefined;
}

/** Another tool gets the arguments that people usually give it: from the lesson, else the proposal, else the record. */
function withArguments(agent: KindSpec, advised: Action, proposed: Action, facts: Facts) {
  const action = { ...advised };
  for (const name of agent.agent?.tools.find((tool) => tool.name === advised.decision)?.arguments ?? []) {
    const value = advised[name] ?? proposed[name] ?? idAmong(agent, facts, name);
    if (value !== undefined) action[name] = value;
  }
  return action;
}

/**
 * `recall` must have been made with this call as its proposal. `told` are the lessons that the agent had read. Where
 * one adjusts the agent's own value, the agent is taken to have done so, or a fee would be taken twice.
 */
export function adviceOn(
  agent: KindSpec,
  facts: Facts,
  proposed: Action,
  recall: Recall,
  told: readonly Version[] = [],
): CallAdvice {
  // An agent's action is recalled flat.
  const advised = { ...((recall.action as Action | null) ?? proposed) };
  // An optional argument that the agent left out is added, unless the lesson only limits or adjusts it.
  for (const [name, value] of Object.entries(recall.parameters ?? {}))
    if (typeof value !== "object" || Array.isArray(value)) advised[name] ??= value as Value;
  for (const { id, action } of advised.decision === proposed.decision ? told : []) {
    if (!recall.lessons.some((lesson) => lesson.id === id)) continue;
    for (const [name, rule] of Object.entries(action)) {
      const own = proposed[name];
      if (own === undefined || !isFactRule(rule) || !isRelative(agent, name, rule)) continue;
      if (adjustmentOf(agent, facts, name, rule, own) !== "skipped") advised[name] = own;
    }
  }
  for (const [name, value] of Object.entries(advised)) {
    const own = proposed[name];
    // Restore the agent's own value if the advice only respells it, or if the advised value is a placeholder.
    const isRespelled = typeof own === "string" && typeof value === "string" && fold(own) === fold(value);
    if (name === "decision" || !(isRespelled || [value].flat().some(isPlaceholder))) continue;
    if (own === undefined) delete advised[name];
    else advised[name] = own;
  }
  const action = advised.decision === proposed.decision ? advised : withArguments(agent, advised, proposed, facts);
  const rules = recall.parameters ?? {};
  const emptied = Object.keys(rules).filter((name) => emptiesList(rules[name]));
  for (const name of emptied) emptyList(action, name, action.decision === proposed.decision ? proposed : undefined);
  const omitted = Object.keys({ ...action, ...rules }).filter(
    (name) => !emptied.includes(name) && ((name in action && isAbsent(action[name])) || isOmission(rules[name])),
  );
  for (const name of omitted) {
    // There is nothing to leave out where the agent did not give it.
    delete action[name];
    for (const given of namesGiving(proposed, name)) if (!isAbsent(proposed[given])) action[given] = absentAt(given);
  }
  return {
    action: advised.decision === NO_CALL ? null : action,
    lessons: recall.lessons,
    text: recall.lessons.map(({ id, title }) => `Lesson ${id}: ${title}.`).join("\n"),
  };
}
