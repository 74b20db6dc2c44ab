import { describeValue, factLabel, labelOf } from "../condition/describe.ts";
import { forms } from "../forms/index.ts";
import { stepsFirst } from "../forms/rule/describe-call.ts";
import type { Facts } from "../kind/facts.ts";
import { factNamed, type KindSpec } from "../kind/spec.ts";
import { effectOf, mayConcern, toolsOfLesson } from "../lesson/call-effect.ts";
import { type Advice, type Draft, formOf, type ParameterRule, type Version } from "../lesson/lesson.ts";
import { isFactRule, roundedFor, valueOfRule } from "../lesson/parameter-rules.ts";
import { resolve } from "../lesson/resolve.ts";
import { Recent } from "../recent.ts";
import { sentencesOf } from "./sentences.ts";

const distinct = <Item>(items: readonly Item[]) => [...new Set(items)];

/** Only numbers are worked out. Another fact may be the case's own text, which must not reach a prompt. */
function computed(kind: KindSpec, name: string, given: ParameterRule | null, facts: Facts) {
  const rule = given === null ? null : roundedFor(kind, name, given);
  const value = isFactRule(rule) ? valueOfRule(rule, facts) : undefined;
  return isFactRule(rule) && typeof value === "number" ? { rule, value } : undefined;
}

/** One action that follows all of a kind's lessons, with its amounts worked out. */
function combined(kind: KindSpec, lessons: readonly Draft[], facts: Facts) {
  const action: Advice = { decision: null };
  for (const [name, rule] of lessons.flatMap((lesson) => Object.entries(lesson.action))) {
    const found = computed(kind, name, rule, facts);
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
    const found = computed(kind, name, rule, facts);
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

/** An agent's lessons are recalled before its tool is known, so they have not yet been weighed against each other. */
function prevails(kind: KindSpec, lesson: Version, recalled: readonly Version[]) {
  const tools = toolsOfLesson(lesson) ?? [undefined];
  const { advice, effective } = resolve(
    kind,
    recalled.filter((other) => tools.some((tool) => mayConcern(other, tool))),
  );
  return advice !== null && effective.includes(lesson);
}

const MAX_CACHED = 1000;

/** `conclusionOf` for recall, which caches what does not depend on the case's values. `certain` are among `recalled`. */
export function createConclusions(kind: KindSpec) {
  const cache = new Recent<string, string>(MAX_CACHED);
  const keyOf = (lessons: readonly Version[]) => lessons.map(({ id, action }) => `${id} ${action.decision}`).join("\n");
  return (certain: readonly Version[], recalled: readonly Version[], facts: Facts) => {
    if (certain.length === 0) return "";
    const readsFacts = certain.some(({ action }) => Object.values(action).some(isFactRule));
    const key = `${keyOf(certain)}\n\n${kind.agent ? keyOf(recalled) : ""}`;
    const known = readsFacts ? undefined : cache.get(key);
    if (known !== undefined) return known;
    const lessons = kind.agent ? certain.filter((lesson) => prevails(kind, lesson, recalled)) : certain;
    const conclusion = conclusionOf(kind, lessons, facts);
    if (!readsFacts) cache.set(key, conclusion);
    return conclusion;
  };
}
