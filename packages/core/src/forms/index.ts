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

/** A lesson as it bears on one case: the rule that it looks up, if it finds one, or the lesson itself if it has no lookup. */
export function lessonForCase<Lesson extends Draft>(kind: KindSpec, lesson: Lesson, facts: Facts): Lesson | undefined {
  const { lookup } = forms[formOf(lesson)];
  return lookup ? lookup.ruleFor(kind, lesson, facts) : lesson;
}
