import type { Facts } from "../kind/facts.ts";
import type { KindSpec } from "../kind/spec.ts";
import { type Draft, type FormFields, type FormName, formOf } from "../lesson/lesson.ts";
import type { LessonForm } from "./form.ts";
import { note } from "./note/index.ts";
import { rule } from "./rule/index.ts";
import { table } from "./table/index.ts";
import { wording } from "./wording/index.ts";

/** Code outside a form's folder asks `forms[formOf(lesson)]`, and never tests for a form's fields. */
export const forms: Record<FormName, LessonForm> = { rule, table, wording, note };

/**
 * Whether recall finds a lesson by the request's text. It then has no conditions, and no case matches it. This does not
 * ask `forms`, whose guards would bring their word lists into the console.
 */
export const isRecalledByRequest = (lesson: FormFields) => formOf(lesson) === "note";

/** Whether two lessons say opposite things in a way that recall could not settle, so that only one may be active. */
export function contradict(kind: KindSpec, a: Draft, b: Draft) {
  const [first, second] = forms[formOf(a)].contradicts ? [a, b] : [b, a];
  return forms[formOf(first)].contradicts?.(kind, first, second) ?? false;
}

/** The fact that a lesson looks its decision up by, if it does. */
export const lookupKeyOf = (lesson: FormFields) => forms[formOf(lesson)].lookup?.key(lesson);

/** The lesson as it applies to one case. With a lookup, that is the rule found, if any. Otherwise it is the lesson. */
export function lessonForCase<Lesson extends Draft>(kind: KindSpec, lesson: Lesson, facts: Facts): Lesson | undefined {
  const { lookup } = forms[formOf(lesson)];
  return lookup ? lookup.ruleFor(kind, lesson, facts) : lesson;
}
