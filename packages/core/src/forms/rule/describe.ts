import { asValue, capitalized, inWords, listed } from "@overrule/language";
import { describeConditions } from "../../condition/describe.ts";
import type { KindSpec } from "../../kind/spec.ts";
import { describeAction, describeStep, howOften, NO_CORRECTION } from "../../lesson/describe.ts";
import type { Draft } from "../../lesson/lesson.ts";
import type { Replay } from "../../replay/summary.ts";
import { agentSymptom, describeAgentRule } from "./describe-call.ts";

/** A lesson's steps, then its `action` in words, then what it avoids. */
export function describeAdvice(kind: KindSpec, { steps, avoid }: Draft, action: string | undefined) {
  const toDo = steps.map((step) => describeStep(kind, step));
  if (action !== undefined) toDo.push(action);
  const avoided = [
    ...avoid.decisions.map((decision) => asValue(inWords(decision))),
    ...avoid.tools.map((tool) => `call ${asValue(tool)}`),
  ];
  const parts = [toDo.join(", then "), avoided.length > 0 ? `do not ${listed(avoided, "or")}` : ""];
  return parts.filter(Boolean).join("; ");
}

export function describeRule(kind: KindSpec, lesson: Draft) {
  const { trigger, action, steps } = lesson;
  if (kind.agent && steps.length + lesson.avoid.tools.length + lesson.avoid.decisions.length === 0)
    return describeAgentRule(kind, lesson);
  const hasAction = Object.values(action).some((rule) => rule !== null) || steps.length > 0;
  const advice = describeAdvice(kind, lesson, hasAction ? describeAction(kind, action) : undefined);
  const when = describeConditions(kind, trigger);
  return { title: capitalized(trigger.length > 0 ? `${advice} when ${when}` : `always ${advice}`), when, do: advice };
}

export const diagnoseRule = (kind: KindSpec, lesson: Draft, replay: Replay) => ({
  symptom:
    kind.agent && replay.corrections > 0 ? agentSymptom(lesson, replay.corrections) : symptomOf(kind, lesson, replay),
});

function symptomOf(kind: KindSpec, { action, steps, avoid }: Draft, { corrections, usuallyProposed }: Replay) {
  const times = howOften(corrections);
  const changed = Object.keys(action).filter((name) => name !== "decision");
  if (corrections === 0) return NO_CORRECTION;
  if (action.decision !== null) {
    const where = corrections === 1 ? "where" : "most often where";
    const agent =
      usuallyProposed === null || usuallyProposed === action.decision
        ? ""
        : `, ${where} the agent would ${inWords(usuallyProposed)}`;
    return `People decided to ${describeAction(kind, action)} ${times}${agent}.`;
  }
  if (changed.length > 0) return `People changed the agent’s ${listed(changed.map(inWords), "and")}, ${times}.`;
  if (steps.length > 0) return `People said that a step was missed, ${times}.`;
  const did =
    avoid.tools.length > 0
      ? `called ${listed(avoid.tools, "or")}`
      : `proposed to ${listed(avoid.decisions.map(inWords), "or")}`;
  return `People corrected the agent after it ${did}, ${times}.`;
}
