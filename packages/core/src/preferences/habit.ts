import type { z } from "zod";
import { forms } from "../forms/index.ts";
import type { Block } from "../guards/block.ts";
import type { KindSpec } from "../kind/spec.ts";
import { type Draft, draftSchema, formOf } from "../lesson/lesson.ts";
import { sameRule } from "../lesson/resolve.ts";
import { setsAction } from "../replay/outcomes.ts";
import { guard } from "../review/guard.ts";

/** What a preference holds. It has no level, scope or overrides to set: it is advice, for one person, below every lesson. */
export const habitSchema = draftSchema.pick({ trigger: true, exceptions: true, action: true, steps: true }).strict();
export type Habit = z.infer<typeof habitSchema>;

/** The API's names for a preference's status: `declined` by its owner, who may change their mind; `stopped` by a reviewer, for good. */
export const PREFERENCE_STATUSES = ["proposed", "active", "declined", "stopped"] as const;
export type PreferenceStatus = (typeof PREFERENCE_STATUSES)[number];

export const asDraft = (habit: Habit): Draft => draftSchema.parse(habit);

export const habitOf = ({ trigger, exceptions, action, steps }: Draft): Habit => ({
  trigger,
  exceptions,
  action,
  steps,
});

/** Whether an agent could not follow both, on a case to which both apply. */
export function goesAgainst(habit: Habit, lesson: Habit & Partial<Draft>) {
  const { decision } = habit.action;
  if (decision !== null && lesson.avoid?.decisions.includes(decision)) return true;
  if (decision !== null && forms[formOf(lesson)].lookup && lesson.action.decision === null) return true;
  if (habit.steps.some((step) => lesson.avoid?.tools.includes(step))) return true;
  return Object.entries(habit.action).some(([name, rule]) => {
    const theirs = lesson.action[name] ?? null;
    return rule !== null && theirs !== null && !sameRule(rule, theirs);
  });
}

/** The guards on lessons, plus one: in a high-impact kind, a preference may not change an action. */
export function blockOnHabit(kind: KindSpec, habit: Habit): Pick<Block, "message"> | undefined {
  const draft = asDraft(habit);
  if (kind.impact === "high" && setsAction(draft))
    return { message: `The kind "${kind.name}" is high-impact, so a preference may only add steps.` };
  return guard(kind, draft);
}
