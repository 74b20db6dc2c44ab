import { conditionsOf } from "../condition/condition.ts";
import { conditionTypeError } from "../condition/suits.ts";
import type { ValidationIssue } from "../forms/form.ts";
import { forms } from "../forms/index.ts";
import { factNamed, type KindSpec } from "../kind/spec.ts";
import { notDeclared } from "../lesson/describe.ts";
import { type Draft, formOf } from "../lesson/lesson.ts";

/** The first place where a lesson uses a fact, decision, parameter or step that its kind does not have. */
export function validateLesson(kind: KindSpec, lesson: Draft): ValidationIssue | undefined {
  for (const condition of conditionsOf(lesson)) {
    const part = lesson.trigger.includes(condition) ? "trigger" : "exceptions";
    const fact = factNamed(kind, condition.fact);
    if (!fact) return { part, problem: notDeclared(kind, "fact", condition.fact) };
    // No condition may read free text. That is left to the guard, whose message is clearer.
    const problem = fact.type !== "text" && conditionTypeError(condition, fact);
    if (problem) return { part, problem };
  }
  return forms[formOf(lesson)].validate(kind, lesson);
}
