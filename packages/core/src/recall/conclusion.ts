import { describeValue, factLabel, labelOf } from "../condition/describe.ts";
import { forms } from "../forms/index.ts";
import { stepsFirst } from "../forms/rule/describe-call.ts";
import type { Facts } from "../kind/facts.ts";
import { factNamed, type KindSpec } from "../kind/spec.ts";
import { effectOf } from "../lesson/call-effect.ts";
import { type Advice, type Draft, formOf, type ParameterRule } from "../lesson/lesson.ts";
import { isFactRule, valueOfRule } from "../lesson/parameter-rules.ts";
import { sentencesOf } from "./sentences.ts";

const distinct = <Item>(items: readonly Item[]) => [...new Set(items)];

/** Only numbers are worked out. Another fact may be the case's own text, which must not reach a prompt. */
function computed(rule: ParameterRule | null, facts: Facts) {
  const value = isFactRule(rule) ? valueOfRule(rule, facts) : undefined;
  if (!isFactRule(rule) || typeof value !== "number") return undefined;
  return { rule, value };
}

/** One action that follows all of a kind's lessons, with its amounts worked out. */
function combined(kind: KindSpec, lessons: readonly Draft[], facts: Facts) {
  const action: Advice = { decision: null };
  for (const [name, rule] of lessons.flatMap((lesson) => Object.entries(lesson.action))) {
    const found = computed(rule, facts);
    if (rule !== null) action[name] = !found ? rule : found.rule.cap ? { atMost: found.value } : found.value;
  }
  // A model that is told what to decide need not be reminded of the alternatives.
  const decisions = action.decision === null ? distinct(lessons.flatMap(({ avoid }) => avoid.decisions)) : [];
  const avoid = { tools: distinct(lessons.flatMap((lesson) => lesson.avoid.tools)), decisions };
  const steps = distinct(lessons.flatMap((lesson) => lesson.steps));
  return sentencesOf(kind, { ...(lessons[0] as Draft), action, steps, avoid }).do;
}

/** An agent is told a lesson once for many records, so an amount is given with the value that it came from. */
function forCall(kind: KindSpec, lesson: Draft, facts: Facts) {
  const amounts = Object.entries(lesson.action).flatMap(([name, rule]) => {
    const found = computed(rule, facts);
    if (!found) return [];
    const field = kind.parameters.find((parameter) => parameter.name === name);
    const { of, cap } = found.rule;
    const source = describeValue(factNamed(kind, of), facts[of] as number);
    const amount = `${cap ? "at most " : ""}${describeValue(field, found.value)}`;
    return `. As ${factLabel(kind, of)} is ${source}, ${labelOf(field ?? { name })} must be ${amount}`;
  });
  const isRefusal = effectOf(lesson) === "refuse" && stepsFirst(lesson).length === 0;
  return sentencesOf(kind, lesson).do + amounts.join("") + (isRefusal ? ". Tell the person why instead" : "");
}

/**
 * What lessons that are known to apply come to for one case, as a plain instruction: "approve, with paid 450". Empty
 * where none of them changes the action.
 */
export function conclusionOf(kind: KindSpec, applying: readonly Draft[], facts: Facts) {
  const lessons = applying.filter((lesson) => forms[formOf(lesson)].affectsAction);
  if (lessons.length === 0) return "";
  return kind.agent
    ? distinct(lessons.map((lesson) => forCall(kind, lesson, facts))).join(". Also, ")
    : combined(kind, lessons, facts);
}
