import type { Facts } from "../kind/facts.ts";
import type { KindSpec } from "../kind/spec.ts";
import { type Draft, type FormFields, type FormName, formOf } from "../lesson/lesson.ts";
import type { LessonForm } from "./form.ts";
import { rule } from "./rule/index.ts";
import { table } from "./table/index.ts";
import { wording } from "./wording/index.ts";

/** Code outside a form's folder asks `forms[formOf(lesson)]`, and never tests for a form's fields. */
export const forms: Record<FormName, LessonForm> = { rule, table, wording };

/** The fact that a lesson looks its decision up by, if it does. */
export const lookupKeyOf = (lesson: FormFields) => forms[formOf(lesson)].lookup?.key(lesson);

/** The lesson as it applies to one case. With a lookup, that is the rule found, if any. Otherwise it is the lesson. */
export function lessonForCase<Lesson extends Draft>(kind: KindSpec, lesson: Lesson, facts: Facts): Lesson | undefined {
  const { lookup } = forms[formOf(lesson)];
  return lookup ? lookup.ruleFor(kind, lesson, facts) : lesson;
}
