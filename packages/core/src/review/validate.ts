import { conditionsOf } from "../condition/condition.ts";
import { unsuited } from "../condition/suits.ts";
import type { Misfit } from "../forms/form.ts";
import { forms } from "../forms/index.ts";
import { factNamed, type KindSpec } from "../kind/spec.ts";
import { notDeclared } from "../lesson/describe.ts";
import { type Draft, formOf } from "../lesson/lesson.ts";

/** Where a lesson speaks of facts, decisions, parameters or steps that its kind does not have, the first such place. */
export function misfit(kind: KindSpec, lesson: Draft): Misfit | undefined {
  for (const condition of conditionsOf(lesson)) {
    const part = lesson.trigger.includes(condition) ? "trigger" : "exceptions";
    const fact = factNamed(kind, condition.fact);
    if (!fact) return { part, problem: notDeclared(kind, "fact", condition.fact) };
    // Free text suits nothing, which the guard says better.
    const problem = fact.type !== "text" && unsuited(condition, fact);
    if (problem) return { part, problem };
  }
  return forms[formOf(lesson)].validate(kind, lesson);
}
